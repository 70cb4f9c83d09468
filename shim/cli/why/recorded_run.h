/* Runs a command once as `run` would, with a record in a temporary directory. */
#pragma once

#include "cli/run/plan.h"

struct recorded_run {
    int status;            /* as waitpid gives it */
    struct list histories; /* see history.h */
    struct list added;     /* the entries that run has put in LD_PRELOAD and LD_LIBRARY_PATH */
    bool is_record_lost;
};

/* The variables of `run` are only for the command: this process keeps its own. */
struct recorded_run run_with_record(struct plan *plan, char **command);
