/* What `run` does for a program, and `env` prints: it is all in the environment. */
#pragma once

#include "base/functions.h"
#include "cli/support/environment.h"

struct plan {
    const char *libraries; /* the directory with libcudashim.so.1 */
    const char *options;   /* as they were given, each after a blank; for a shell */
    bool wants_compat, preloads;
    bool is_for_shell; /* the variables will serve any number of programs, on any machine */
    bool forces_stand_in[LIBRARY_COUNT];
    const char *program; /* the file that the kernel will start; NULL if there is none */
    struct list loaded;  /* from dependencies_of */
};

static inline void plan_preload(const struct plan *plan, const char *path)
{
    if (plan->preloads)
        add_preload(path);
}
