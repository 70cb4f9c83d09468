/* The last remedy: the same code, uncompressed, with its PTX rewritten for the driver's compiler.
 */
#pragma once

#include "serve/kernels/image.h"

#define MAX_UNPACKED_SIZE ((size_t)1 << 30)

enum lowering {
    LOWERED,
    LOWERING_LACKS_ZSTD,
    LOWERING_LACKS_LZ4,
    LOWERING_LACKS_MEMORY,
    LOWERING_FOUND_DAMAGE,
    LOWERING_TOO_LARGE,
    LOWERING_NOT_ALLOWED,
    /* Why the driver refused what was lowered. */
    LOWERING_LACKS_INSTRUCTIONS,
    LOWERING_LACKS_LINKER,
};

/* Writes an image of the same form, which holds only what the driver would take for these GPUs. */
enum lowering lower_image(const struct image *image, const struct gpus *gpus, struct buffer *out);

/* Adds one entry to a fat binary that is being written. */
enum lowering lower_code(const struct code *code, int driver, struct buffer *out);

/* Fills an empty buffer with the entry's bytes and a NUL. The caller frees it, whatever happens. */
enum lowering code_unpack(const struct code *code, struct buffer *out);
