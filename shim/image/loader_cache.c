#include "image/loader_cache.h"

#include <stdint.h>
#include <string.h>

static uint32_t read_word(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static const char *cache_string(const char *cache, size_t size, const char *offset_field)
{
    size_t offset = read_word(offset_field);
    return offset < size && memchr(cache + offset, '\0', size - offset) ? cache + offset : NULL;
}

/* Before glibc 2.32 an older table comes first. String offsets count from the newer header. */
void loader_cache_each(const void *image, size_t size, const char *soname,
                       void (*visit)(const char *path, void *context), void *context)
{
    static const char magic[] = "glibc-ld.so.cache1.1";
    enum { COUNT_AT = 20, HEADER_SIZE = 48, RECORD_SIZE = 24, KEY_AT = 4, VALUE_AT = 8 };
    const char *cache = size ? memmem(image, size, magic, strlen(magic)) : NULL;
    if (!cache)
        return;
    size -= cache - (const char *)image;
    if (size < HEADER_SIZE || read_word(cache + COUNT_AT) > (size - HEADER_SIZE) / RECORD_SIZE)
        return;
    const char *record = cache + HEADER_SIZE;
    for (size_t left = read_word(cache + COUNT_AT); left--; record += RECORD_SIZE) {
        const char *key = cache_string(cache, size, record + KEY_AT);
        if (!key || strcmp(key, soname) != 0)
            continue;
        const char *path = cache_string(cache, size, record + VALUE_AT);
        if (path && path[0] == '/')
            visit(path, context);
    }
}
