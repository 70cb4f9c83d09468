/* What the compilers have made, kept on disk beside the driver's own cache and under its variables.
 * A file holds the whole request, so two requests with one hash never get each other's code. Where
 * nothing can be read or written, the code is only compiled again. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

uint64_t cache_hash(const void *bytes, size_t size);

struct cache_entry {
    struct buffer request;
    char *path;
    int lock; /* a descriptor, or -1 */
    int cancel_state;
};

/* Fills an empty buffer with the request's code, and waits for a thread or a process that is making
 * it. If that fails, it is the caller's turn, and others wait until cache_close. */
bool cache_open(struct cache_entry *entry, struct buffer request, struct buffer *cubin);

/* Keeps the code, unless it is empty. */
void cache_close(struct cache_entry *entry, struct buffer cubin);
