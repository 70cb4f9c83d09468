/* Asking the driver what it makes of an image. */
#pragma once

#include "serve/kernels/explain.h"

/* Whether an error is about the code, rather than about the call or the context. */
bool is_refusal(int status);

/* The driver compiles a library as it loads it, but keeps the error until it is asked for more. */
int deferred_refusal(void *library);

/* The driver's verdict on an image, with no context and nothing left loaded. Its cache keeps what
 * it compiled. Gives STATUS_NOT_SUPPORTED on a driver before 12.0. */
int judge_as_library(const void *image);

/* Why the driver's compiler refuses an image, in its own words: "Feature 'ldmatrix' requires
 * .target sm_75 or higher". Leaves `complaint` alone where the driver does not say. */
void ask_for_complaint(const void *image, char complaint[MAX_COMPLAINT]);

/* Whether an image that seems usable would need repair if the driver passed over its machine code,
 * as it does on Jetson Orin with sm_80, and under CUDA_FORCE_JIT. */
bool image_rests_on_machine_code(const struct image *image, const struct gpus *gpus);

/* The same, where that could happen, and the driver can be asked and has not yet taken such code.
 * This calls no CUDA. */
bool machine_code_is_in_doubt(const struct image *image, const struct gpus *gpus);

/* Asks. `bytes` is what `image` was opened from. */
bool driver_refuses_machine_code(const void *bytes, const struct image *image,
                                 const struct gpus *gpus);
