/* CUDASHIM_RETARGET: an image with no code for a GPU is given some, made from its PTX for another.
 * What comes out is an ordinary image, which may still need repair. */
#pragma once

#include "serve/kernels/explain.h"

/* Whether the setting is on, and the image has PTX but lacks code for one of the GPUs. This calls
 * neither CUDA nor the loader. */
bool retarget_is_wanted(const struct image *image, const struct diagnosis *diagnosis);

/* Writes an image of the same form. False for one of NVIDIA's own, and after a line for one that
 * cannot be retargeted; `out` is then empty. */
bool retarget_image(const struct image *image, const struct gpus *gpus, struct origin origin,
                    struct buffer *out);
