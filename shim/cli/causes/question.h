/* Which machine check is asked about: this one, but for what the options suppose. */
#pragma once

#include "base/functions.h"
#include "cli/machine/gpu_support.h"

#include <stddef.h>

struct question {
    bool supposes_driver, supposes_runtimes;
    int supposed[LIBRARY_COUNT]; /* 0 for no such library */
    int gpus[MAX_GPUS];          /* 90 for sm_90 */
    size_t gpu_count;
    bool accepts_shim, fails_on_doubt; /* --fail-on stub, and doubt */
};

static inline bool is_supposed(const struct question *question, enum table table)
{
    return table == TABLE_DRIVER ? question->supposes_driver
                                 : table != TABLE_NONE && question->supposes_runtimes;
}
