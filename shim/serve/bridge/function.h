/* The runtime names a kernel by its host address or a cudaKernel_t, and the driver by a handle. */
#pragma once

#include "serve/bridge/bridge.h"

/* The driver's function, in the current context. A failure becomes the last error. */
int bridge_function(enum table table, const void *kernel, void **function);

/* The same for what the runtime has refused: whether it is a handle that a later runtime takes. */
bool bridge_function_of_handle(enum table table, const void *handle, void **function);

/* Launches the driver's function, and fails as the runtime would. A failure becomes the last error.
 */
int bridge_launch(enum table table, const struct runtime_launch *launch, void *function,
                  void **arguments);
