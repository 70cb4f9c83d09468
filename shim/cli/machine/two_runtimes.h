/* The ways in which a preloaded shim, which exports every CUDA name, changes a working program. */
#pragma once

#include "cli/machine/dependencies.h"

enum hazard_kind { HAZARD_VARIABLE, HAZARD_WEAK_PROBE, HAZARD_TWO_RUNTIMES, HAZARD_KINDS };

struct hazard {
    enum hazard_kind kind;
    const char *path;
    const char *text; /* a clause that starts with the path */
};

/* For the libraries of a process, as dependencies_of() lists them. */
struct list preload_hazards(const struct list *loaded);
