/* The copies of ptxas and of nvJitLink that this machine has. */
#pragma once

#include "base/settings.h"

#include <stdint.h>

/* nvJitLink runs in this program of the shim's own; see helper/jitlink.c. */
#define JITLINK_HELPER "cudashim-jitlink"

struct compiler_file {
    struct compiler_file *next; /* of the same release, or an older one */
    int release;                /* as 13050 */
    uint64_t build;             /* tells it from any other build */
    char *path;
    char *helper; /* for nvJitLink */
};

/* "ptxas" or "nvJitLink". */
const char *compiler_label(enum remedy remedy);

/* The newest copy that is of that release or a later one of its major, or NULL. With `after`, the
 * next such copy. It looks once in a process. */
const struct compiler_file *compiler_find(enum remedy remedy, int release,
                                          const struct compiler_file *after);
