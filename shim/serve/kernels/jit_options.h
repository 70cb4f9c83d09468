/* The CUjit_option arrays that a program passes with an image. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum jit_option {
    JIT_MAX_REGISTERS = 0,
    JIT_INFO_LOG = 3,
    JIT_INFO_LOG_SIZE = 4,
    JIT_ERROR_LOG = 5,
    JIT_ERROR_LOG_SIZE = 6,
    JIT_OPTIMIZATION_LEVEL = 7,
    JIT_TARGET = 9,
    JIT_DEBUG_INFO = 11,
    JIT_LINE_INFO = 13,
    JIT_CACHE_MODE = 14,
    JIT_MIN_BLOCKS = 31,
    JIT_MAX_THREADS_PER_BLOCK = 32,
};

enum { MAX_JIT_OPTIONS = 64 };

struct jit_options {
    unsigned count;
    int *names;
    void **values;
    void *given[MAX_JIT_OPTIONS]; /* the driver writes its answers over `values` */
};

/* False for arrays that the driver would refuse. */
bool jit_options_take(struct jit_options *options, unsigned count, int *names, void **values);

/* Undoes what an attempt wrote, so that the next one has the whole of each log. */
void jit_options_restore(const struct jit_options *options);

/* The number that the program gave, or `otherwise`. */
int jit_option(const struct jit_options *options, enum jit_option name, int otherwise);
