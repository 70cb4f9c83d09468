/* What went wrong in a run. The causes are check's, for the processes as they really were. */
#pragma once

#include "cli/causes/analysis.h"
#include "cli/why/history.h"

struct run_diagnosis {
    /* Its causes are only those that showed in the run. */
    struct analysis analysis;
    struct list not_found; /* the names of NVIDIA's libraries, be they causes or not */
    struct list lacking;   /* "FUNCTION for FILE", where a file needs more than a library has */
};

/* `command` is the line that starts the run, for a shell. What CUDA itself answered counts whether
 * or not the command `has_failed`: a program that loses its GPU often goes on with the CPU. */
void diagnose_run(struct run_diagnosis *diagnosis, struct list histories, const char *command,
                  bool has_shim, bool has_failed);
