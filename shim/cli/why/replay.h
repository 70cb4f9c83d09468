/* Rebuilds a process from its history, in check's model of the loader. The libraries that it really
 * had go in as they were. Then each load that is not known to have worked is made again, which
 * shows all that it lacked, where the loader would have named only the first. */
#pragma once

#include "cli/model/process_model.h"
#include "cli/why/history.h"

/* A dlopen or an exec that is not known to have worked. */
struct failed_load {
    size_t position;         /* of its record */
    const char *name;        /* as it was asked for */
    struct list files;       /* the dependencies that it would have brought, its own first */
    struct list unavailable; /* those that the loader does not find, or cannot load */
};

struct replay {
    struct process_model model;
    const struct history *history;
    struct list loaded; /* dependencies, the program first */
    struct list failed_loads;
};

struct replay *replay_of(const struct history *history, const struct roots *roots);

/* As opposed to a file that is there, and needs one that is not. */
bool is_absent_itself(const struct failed_load *load);

/* What is unavailable to a load, and to the copies of that which lie off the loader's path. The
 * search for copies reads all of site-packages, so it is not for a probe of a healthy program. */
struct list all_lacking(const struct replay *replay, const struct failed_load *load);

/* The dependency at that path, or the program if the path is empty or was not loaded. */
const struct dependency *replay_library(const struct replay *replay, const char *path);
