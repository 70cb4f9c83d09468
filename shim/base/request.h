/* All that decides what a compiler makes. It is the key of the cache, and the input of the helper
 * that runs nvJitLink. It is a row of parts, each followed by its bytes and NULs up to a multiple
 * of 8. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The inputs have nvJitLink's own numbers. */
enum part_kind {
    PART_COMPILER = -1,
    PART_FLAG = 0,
    PART_CUBIN = 1,
    PART_PTX = 2,
    PART_FATBIN = 4,
    PART_OBJECT = 5,
    PART_LIBRARY = 6,
};

struct request_part {
    int64_t kind;
    size_t size;
    char bytes[];
};

#define FOR_EACH_PART(part, request)                                                               \
    for (const struct request_part *(part) = (const void *)(request).bytes;                        \
         (const unsigned char *)(part) < (request).bytes + (request).size;                         \
         (part) = (const void *)((part)->bytes + ((part)->size + 8) / 8 * 8))
