/* What bridges share. Each late function belongs to one major, so a bridge knows its table. */
#pragma once

#include "base/cuda_types.h"
#include "dispatch/bind.h"
#include "dispatch/call.h"
#include "dispatch/last_error.h"

/* Has the runtime set up the thread's context, as its own calls do, and gives that context. */
int bridge_context(enum table table, void **context);

/* Calls a driver function in the runtime's context, and makes a failure the thread's last error. */
#define TWIN(table, name, ...) bridge_twin(table, F_##name, (const word[]){WORDS(__VA_ARGS__)})
int bridge_twin(enum table table, enum function twin, const word *arguments);

/* The driver's function, in the current context, for a kernel's host address or a cudaKernel_t. */
int bridge_function(enum table table, const void *kernel, void **function);

/* Whether it is a cudaKernel_t that the 12 runtime would reject. */
bool bridge_is_library_kernel(const void *kernel);

/* Defines the wrapper of a function of N words that takes a kernel: a cudaKernel_t goes to
 * `handler`, and anything else to the runtime. Runtimes take such handles only from 12.8. */
#define KERNEL_CONSUMER(name, count, kernel, handler)                                              \
    int wrap_##name##_12(WORDS_##count(word))                                                      \
    {                                                                                              \
        bool is_ours = bridge_is_library_kernel((const void *)(kernel));                           \
        entry target = is_ours ? (entry)(handler) : bind_target(TABLE_12, F_##name);               \
        return ((word_function)target)(WORDS(WORDS_##count()));                                    \
    }
