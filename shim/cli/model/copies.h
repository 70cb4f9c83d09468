/* Copies of a library that lie where the loader does not look. */
#pragma once

#include "cli/machine/dependencies.h"
#include "cli/model/roots.h"

/* The paths of those that `user` could load, nearest first: in its own package, among the files
 * being checked, beside it, in its Python environment, in the toolkits and other homes of CUDA, and
 * in the stores of `cudashim install`. */
struct list copies_of(const struct roots *roots, const struct dependency *user, const char *name);

/* The first of those that will do, or else the first. Its file is NULL if there is none. */
const struct dependency *nearest_copy(const struct roots *roots, const struct dependency *user,
                                      const char *name);
