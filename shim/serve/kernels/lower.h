/* The first remedy: the same code, uncompressed, with the driver's own PTX version in its header.
 * A driver refuses an instruction that it does not know, so this cannot miscompile. */
#pragma once

#include "serve/kernels/image.h"

enum lowering {
    LOWERED,
    LOWERING_LACKS_ZSTD,
    LOWERING_LACKS_LZ4,
    LOWERING_LACKS_MEMORY,
    LOWERING_FOUND_DAMAGE,
    LOWERING_TOO_LARGE,
};

/* Writes an image of the same form, which holds only what the driver would take for these GPUs. */
enum lowering lower_image(const struct image *image, const struct gpus *gpus, struct buffer *out);

/* Adds one entry to a fat binary that is being written. */
enum lowering lower_code(const struct code *code, int driver, struct buffer *out);
