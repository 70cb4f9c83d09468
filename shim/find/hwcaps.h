/* Within each directory of its path, the loader first tries subdirectories that are named after the
 * processor. No call lists them, so this follows glibc, and the tests compare the two. */
#pragma once

#include <stdbool.h>

/* Offers the files that the loader tries for `name` in `directory`, in its order, until the visitor
 * returns true, and returns that. The last is directory/name. They need not exist. */
bool hwcaps_each(const char *directory, const char *name,
                 bool (*visit)(const char *path, void *context), void *context);

/* What the loader puts in place of $PLATFORM. */
const char *hwcaps_platform(void);
