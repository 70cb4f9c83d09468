/* The dynamic loader's lists of places, as files to try. Each writes paths to `out`, each ended by
 * a NUL, and checks none of them. */
#pragma once

#include <stddef.h>
#include <stdio.h>

void path_add(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `soname` in each directory of an RPATH, a RUNPATH or LD_LIBRARY_PATH, which may be NULL. Leaves
 * out the working directory, and where `origin` is NULL, the entries that use $ORIGIN. */
void path_add_directories(FILE *out, const char *list, const char *origin, const char *soname);

/* Every file that an image of ld.so.cache gives for `soname`, whatever its architecture. */
void path_add_cache_image(FILE *out, const void *image, size_t size, const char *soname);

/* The loader's last resorts: its cache, then the system directories. */
void path_add_cached(FILE *out, const char *soname);
void path_add_system(FILE *out, const char *soname);
