/* MemorySanitizer takes what the loader or the shim wrote, a path say, for uninitialized, and would
 * end the program when the shim passes that to libc. Between these two calls it does not look. */
#pragma once

void sanitizer_checks_pause(void);
void sanitizer_checks_resume(void);
