/* Which releases of CUDA serve which GPUs. A GPU is 90 for sm_90, and a release is 12040 for 12.4.
 */
#pragma once

#include "base/settings.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_GPUS = 64 };

/* The first toolkit that builds for it, and the first driver that runs it. */
int first_release_for(int gpu);

/* These give NO_MAX_VERSION for a GPU that NVIDIA has not dropped. */
int last_toolkit_for(int gpu);
int last_driver_for(int gpu);

bool driver_runs_gpu(int driver, int gpu);

/* Lists the GPUs that it runs, and gives their number. */
size_t gpus_of_driver(int driver, int gpus[MAX_GPUS]);

/* NVIDIA's number for the first driver of a release: "450.80.02" for 11000. NULL if unknown. */
const char *driver_number(int release);

/* The release of a branch of drivers: 12020 for 535. 0 for one before CUDA 11.0. */
int release_of_branch(long branch);
