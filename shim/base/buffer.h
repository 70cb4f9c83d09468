/* Bytes on the heap that grow at the end. The owner frees `bytes`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct buffer {
    unsigned char *bytes;
    size_t size;
};

/* Adds `size` bytes, not yet written, and gives them; NULL if memory ran out. The buffer may move,
 * and its size is then padded with zeros to a multiple of 8. */
void *buffer_grow(struct buffer *buffer, size_t size);

bool buffer_append(struct buffer *buffer, const void *bytes, size_t size);
