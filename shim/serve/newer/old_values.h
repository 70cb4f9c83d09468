/* Conditions under which a call has only old values, over its `table` and its parameters. Where
 * symbols.list names one with old=, generated code tests it before the wrapper, and such a call
 * reaches the runtime in a few instructions. */
#pragma once

#include "base/functions.h"

#include <stdatomic.h>

#define OLD_KERNEL (table == TABLE_12 && kernel_was_accepted(kernel))
#define OLD_FUNCTION_ATTRIBUTE (table == TABLE_12 ? kernel_was_accepted(kernel) : attribute <= 10)
#define OLD_NODE_ATTRIBUTE (id <= (table == TABLE_11 ? 2 : 10))
#define OLD_STREAM_ATTRIBUTE (id <= 3)
#define OLD_WAIT (flags == 0)
#define OLD_ERROR (status < 10)

/* Some of the kernels that the runtime has taken, and so knows by their host address. */
enum { ACCEPTED_KERNELS = 1024 };
extern _Atomic(const void *) accepted_kernels[ACCEPTED_KERNELS]
    __attribute__((visibility("hidden")));

static inline _Atomic(const void *) *place_of_kernel(const void *kernel)
{
    return &accepted_kernels[((uintptr_t)kernel * 0x9e3779b97f4a7c15 >> 32) % ACCEPTED_KERNELS];
}

static inline bool kernel_was_accepted(const void *kernel)
{
    return *place_of_kernel(kernel) == kernel;
}
