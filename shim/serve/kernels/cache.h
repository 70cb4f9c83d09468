/* What nvJitLink has compiled, kept on disk beside the driver's own cache and under its variables.
 * A file holds the whole request, so two requests with one hash never get each other's code. Where
 * nothing can be read or written, the code is only compiled again. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

uint64_t cache_hash(struct buffer bytes);

/* Fills an empty buffer. */
bool cache_read(struct buffer request, struct buffer *cubin);
void cache_write(struct buffer request, struct buffer cubin);
