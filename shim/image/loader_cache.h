/* Reads an image of ld.so.cache. Nothing in it is trusted. */
#pragma once

#include <stddef.h>

/* Visits every file that it gives for `soname`, whatever its architecture. */
void loader_cache_each(const void *image, size_t size, const char *soname,
                       void (*visit)(const char *path, void *context), void *context);
