/* nvcc builds the kernels once for each major; the tests, in C, name them by host address. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const void *const kernel_empty;
/* (unsigned *values, unsigned amount): each thread adds to its value. */
extern const void *const kernel_add;
/* (unsigned *out): the blocks in the cluster, or 1 before sm_90. */
extern const void *const kernel_cluster_size;
/* The same, for tests that change its attributes. */
extern const void *const kernel_adjustable;
/* (unsigned *words, size_t count, unsigned tag, unsigned cycles, unsigned *faults): fills the
 * words, waits, and counts those that something else changed meanwhile. */
extern const void *const kernel_hold;
/* (unsigned *bits): each block waits a little, and sets the bit of its multiprocessor. */
extern const void *const kernel_mark_processor;
/* unsigned[4] */
extern const void *const device_table;

#ifdef __cplusplus
}
#endif
