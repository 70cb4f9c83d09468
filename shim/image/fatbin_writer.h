/* Writes a fat binary at the end of a buffer: fatbin_begin, each entry, then fatbin_end. Each gives
 * false if memory ran out. */
#pragma once

#include "base/buffer.h"
#include "image/fatbin.h"

bool fatbin_begin(struct buffer *out);

/* `start` is the size that the buffer had before fatbin_begin. */
void fatbin_end(struct buffer *out, size_t start);

/* Adds an uncompressed entry that is described as `code` is, and holds code->size of those bytes.
 */
bool fatbin_add_like(struct buffer *out, const struct code *code, const void *bytes);

/* Copies an entry that is in no group, compressed or not. */
bool fatbin_add_as_stored(struct buffer *out, const struct code *code);

bool fatbin_add_cubin(struct buffer *out, struct architecture architecture, struct buffer cubin);
