#pragma once

#include "serve/kernels/repair.h"

/* The driver's verdict on an image, with no context and nothing left loaded. Its cache keeps what
 * it compiled. Gives STATUS_NOT_SUPPORTED on a driver before 12.0. */
int judge_as_library(const void *image);

/* Whether runtimes from 12.0 reach these wrappers by themselves. They do behind a front, and where
 * the shim's dlsym is the one that they call. */
bool runtimes_load_through_shim(void);
