/* What happened in a run, and what of it took the shim. */
#pragma once

#include "cli/run/plan.h"
#include "cli/why/history.h"

/* Lists of strings, each once. */
struct facts {
    struct list loaded;                            /* NVIDIA's libraries */
    struct list repaired, refused;                 /* the files of images */
    struct list bridged, emulated, stubs, wrapped; /* functions */
    struct list reasons;                           /* sentences: why the shim was needed */
};

/* `added` are the entries that run has put in LD_PRELOAD and LD_LIBRARY_PATH. This process's own
 * variables must be without them. */
struct facts facts_of(struct list histories, const struct plan *plan, const struct list *added);
