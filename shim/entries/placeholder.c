/* Makes the driver's stand-in a placeholder: see image/identify.h. */
__attribute__((visibility("default"))) const char cudashim_private_placeholder = 1;
