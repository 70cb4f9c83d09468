/* Files that work apart, and fail in one process: each brings its own copy of one of NVIDIA's
 * libraries, and the loader keeps only the first of a name. */
#pragma once

#include "cli/check/analysis.h"

struct clashes {
    struct map bringers; /* lists, by SONAME */
    struct list users;
};

/* `position` is that of the scene's argument. A later argument is never loaded first. */
void clashes_add(struct clashes *clashes, const struct scene *scene, size_t position);

/* For each pair of scenes in which the first's copy fails the second: a cast of both. */
struct list clashing_casts(const struct clashes *clashes);

/* For each cause of a library in use that will not do, looks for a copy that it hides. */
void find_better_copies(const struct analysis *analysis, struct list causes);
