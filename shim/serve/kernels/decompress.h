/* libzstd and liblz4, which the shim borrows for a moment. Left open, a copy would also serve
 * whatever asks for its SONAME later. */
#pragma once

#include "image/fatbin.h"

enum { NO_DECOMPRESSOR = -1 };

/* Writes up to code->unpacked_size bytes, and says how many; or NO_DECOMPRESSOR. */
long code_decompress(const struct code *code, void *to);

/* Leaves both open all the same, so that a repair never needs the loader: for CUDASHIM_LOAD=eager.
 */
void decompressors_keep_open(void);
