/* From 12.8 a call takes a cudaKernel_t wherever it takes a kernel's host address, and from 13.1 a
 * kernel node takes a cudaFunction_t too. */
#pragma once

#include "serve/bridge/function.h"
#include "serve/newer/newer.h"
#include "serve/newer/old_values.h"

static inline bool refuses_handle(enum table table, int refusal, const void *kernel,
                                  void **function)
{
    int as_unknown = table == TABLE_12 ? STATUS_INVALID_FUNCTION : STATUS_INVALID_HANDLE;
    return refusal == as_unknown && bridge_function_of_handle(table, kernel, function);
}

static inline int note_if_accepted(const void *kernel, int status)
{
    if (status == STATUS_SUCCESS)
        atomic_store_explicit(place_of_kernel(kernel), kernel, memory_order_relaxed);
    return status;
}

/* Makes the runtime's call. If that refuses `kernel` for being a handle, then `serve` takes its
 * place, and can use the driver's `function`. */
#define WITH_ANY_KERNEL(table, kernel, call, serve)                                                \
    (kernel_was_accepted(kernel) ? (call) : __extension__({                                        \
        void *function;                                                                            \
        RUNTIME_FIRST_IF(table, true, note_if_accepted(kernel, call),                              \
                         refuses_handle(table, refusal, kernel, &function), serve);                \
    }))
