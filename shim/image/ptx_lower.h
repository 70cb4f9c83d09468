/* Rewrites PTX for the compiler of an older driver. */
#pragma once

#include "base/buffer.h"

/* Fills an empty buffer with the text as that CUDA release must have it, and a NUL. What replaces
 * an instruction stays on its line. False if the text is not PTX, or if memory ran out. */
bool ptx_lower(const char *text, size_t size, int driver, struct buffer *out);
