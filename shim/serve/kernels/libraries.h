#pragma once

#include "serve/kernels/repair.h"

/* Whether runtimes from 12.0 reach these wrappers by themselves. They do behind a front, and where
 * the shim's dlsym is the one that they call. */
bool runtimes_load_through_shim(void);
