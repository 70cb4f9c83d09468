#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void *buffer_grow(struct buffer *buffer, size_t size)
{
    size_t padding = -size % 8, start = buffer->size, end = start + size + padding;
    unsigned char *bytes = end >= size && end ? realloc(buffer->bytes, end) : NULL;
    if (!bytes)
        return NULL;
    memset(bytes + start + size, 0, padding);
    *buffer = (struct buffer){bytes, end};
    return bytes + start;
}

bool buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    void *place = buffer_grow(buffer, size);
    return place && memcpy(place, bytes, size);
}
