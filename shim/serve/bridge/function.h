/* The runtime names a kernel by its host address or a cudaKernel_t, and the driver by a handle. */
#pragma once

#include "serve/bridge/bridge.h"

/* The driver's function, in the current context. A failure becomes the last error. */
int bridge_function(enum table table, const void *kernel, void **function);

/* Whether it is a cudaKernel_t that the runtime would reject, as those before 12.8 do. */
bool bridge_is_library_kernel(enum table table, const void *kernel);
