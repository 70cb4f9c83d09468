/* The CUjit_option arrays that a program passes with an image. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum jit_option {
    JIT_MAX_REGISTERS = 0,
    JIT_THREADS_PER_BLOCK = 1,
    JIT_WALL_TIME = 2,
    JIT_INFO_LOG = 3,
    JIT_INFO_LOG_SIZE = 4,
    JIT_ERROR_LOG = 5,
    JIT_ERROR_LOG_SIZE = 6,
    JIT_OPTIMIZATION_LEVEL = 7,
    JIT_TARGET = 9,
    JIT_DEBUG_INFO = 11,
    JIT_LINE_INFO = 13,
    JIT_CACHE_MODE = 14,
    JIT_GLOBAL_SYMBOL_COUNT = 19,
    JIT_LTO = 20,
    JIT_MIN_BLOCKS = 31,
    JIT_MAX_THREADS_PER_BLOCK = 32,
    JIT_OVERRIDE_DIRECTIVES = 33,
    JIT_SPLIT_COMPILE = 34,
};

enum { MAX_JIT_OPTIONS = 64 };

struct jit_options {
    unsigned count;
    int names[MAX_JIT_OPTIONS];
    void *given[MAX_JIT_OPTIONS];
    /* The program's own array, where the driver writes its answers. After cuLinkCreate the program
     * may free it, unless it asked for an answer. So only those places may be touched. */
    void **values;
};

/* False for arrays that the driver would refuse. */
bool jit_options_take(struct jit_options *options, unsigned count, const int *names, void **values);

/* Undoes what an attempt wrote, so that the next one has the whole of each log. */
void jit_options_restore(const struct jit_options *options);

/* Says that each log is empty, for a call that the driver never sees. */
void jit_options_report_no_log(const struct jit_options *options);

/* Leaves only what says how to compile, which stays valid when the program's call has returned. */
void jit_options_keep_settings(struct jit_options *options);

/* Only the driver can bind symbols to addresses of the program's, or run its own optimiser. */
bool jit_options_need_driver(const struct jit_options *options);

/* The most registers that the options allow a thread, or 0 for no limit. */
int jit_register_limit(const struct jit_options *options);

/* The number that the program gave, or `otherwise`. */
int jit_option(const struct jit_options *options, enum jit_option name, int otherwise);
