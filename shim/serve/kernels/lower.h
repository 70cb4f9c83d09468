/* The second remedy: the same code, uncompressed, with the driver's own PTX version in its header.
 * The result is what the driver's own release would have built, with that compiler's bugs. */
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

/* The path of libzstd or liblz4, or NULL. */
const char *decompressor_find(enum compression compression);

/* Writes an image of the same form, which holds only what the driver would take for these GPUs. */
enum lowering lower_image(const struct image *image, const struct gpus *gpus, struct buffer *out);

/* Adds one entry to a fat binary that is being written. */
enum lowering lower_code(const struct code *code, int driver, struct buffer *out);

/* Writes code->size bytes. */
enum lowering code_unpack(const struct code *code, void *to);

/* False for an entry that is sound, and where no library can decompress it. */
bool code_is_damaged(const struct code *code);
