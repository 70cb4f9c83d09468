#include "serve/kernels/jit_options.h"

#include "base/readable.h"

#include <string.h>

bool jit_options_take(struct jit_options *options, unsigned count, const int *names, void **values)
{
    options->count = 0;
    if (!count)
        return true;
    if (count > MAX_JIT_OPTIONS || !memory_is_readable(names, count * sizeof *names) ||
        !memory_is_readable(values, count * sizeof *values))
        return false;
    options->count = count;
    options->values = values;
    memcpy(options->names, names, count * sizeof *names);
    memcpy(options->given, values, count * sizeof *values);
    return true;
}

int jit_option(const struct jit_options *options, enum jit_option name, int otherwise)
{
    for (unsigned at = 0; at < options->count; at++)
        if (options->names[at] == (int)name)
            otherwise = (int)(uintptr_t)options->given[at];
    return otherwise;
}

static bool is_log_size(int name)
{
    return name == JIT_INFO_LOG_SIZE || name == JIT_ERROR_LOG_SIZE;
}

static bool is_answer(int name)
{
    return is_log_size(name) || name == JIT_WALL_TIME || name == JIT_THREADS_PER_BLOCK;
}

void jit_options_restore(const struct jit_options *options)
{
    for (unsigned at = 0; at < options->count; at++) {
        int name = options->names[at];
        char *given = options->given[at];
        if (is_answer(name) && options->values[at] != given)
            options->values[at] = given;
        if ((name == JIT_INFO_LOG || name == JIT_ERROR_LOG) && given &&
            jit_option(options, name == JIT_INFO_LOG ? JIT_INFO_LOG_SIZE : JIT_ERROR_LOG_SIZE, 0))
            *given = 0;
    }
}

void jit_options_report_no_log(const struct jit_options *options)
{
    jit_options_restore(options);
    for (unsigned at = 0; at < options->count; at++)
        if (is_log_size(options->names[at]) && options->values[at])
            options->values[at] = NULL;
}

void jit_options_keep_settings(struct jit_options *options)
{
    unsigned kept = 0;
    for (unsigned at = 0; at < options->count; at++) {
        int name = options->names[at];
        if (name <= JIT_THREADS_PER_BLOCK || name >= JIT_MIN_BLOCKS ||
            (name >= JIT_OPTIMIZATION_LEVEL && name <= JIT_CACHE_MODE)) {
            options->names[kept] = name;
            options->given[kept++] = options->given[at];
        }
    }
    options->count = kept;
    options->values = NULL;
}

bool jit_options_need_driver(const struct jit_options *options)
{
    return jit_option(options, JIT_GLOBAL_SYMBOL_COUNT, 0) || jit_option(options, JIT_LTO, 0);
}

/* A block's warps are spread over four quarters of 16,384 registers, which a thread gets in eights.
 * So a block of 1,024 threads has 64 for each, and one of 640 has 96. */
int jit_register_limit(const struct jit_options *options)
{
    enum { WARP = 32, QUARTERS = 4, REGISTERS = 16384, STEP = 8, MOST = 255, LARGEST_BLOCK = 1024 };
    int limit = jit_option(options, JIT_MAX_REGISTERS, 0);
    int threads = jit_option(options, JIT_THREADS_PER_BLOCK, 0);
    if (threads <= 0 || threads > LARGEST_BLOCK)
        return limit;
    int warps_in_quarter = (threads - 1) / (WARP * QUARTERS) + 1;
    int fitting = REGISTERS / (warps_in_quarter * WARP) / STEP * STEP;
    return fitting > MOST || (limit > 0 && limit < fitting) ? limit : fitting;
}
