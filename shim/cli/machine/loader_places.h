/* The directories in which this machine's dynamic loader looks for a library. */
#pragma once

#include "cli/support/arena.h"

#include <stdbool.h>

/* There is one for each path, so each is examined once. */
struct directory {
    const char *path;
    struct list places;   /* it, after those of its glibc-hwcaps subdirectories that exist */
    unsigned latest_walk; /* the number of the latest search that tried it */
};

/* Replaces $ORIGIN, $LIB and $PLATFORM. */
const char *expand_tokens(const char *text, const char *origin);

/* The directories of a run path or of LD_LIBRARY_PATH, which may be NULL. An empty entry is the
 * working directory. */
struct list directories_in(const char *list, const char *separators, const char *origin);

const struct list *system_directories(void);

/* The files that the loader's cache gives for a name, best first, of every architecture. */
const struct list *cached_paths(const char *name);
