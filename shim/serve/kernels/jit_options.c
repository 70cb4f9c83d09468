#include "serve/kernels/jit_options.h"

#include "base/readable.h"

#include <string.h>

bool jit_options_take(struct jit_options *options, unsigned count, int *names, void **values)
{
    options->count = 0;
    if (!count)
        return true;
    if (count > MAX_JIT_OPTIONS || !memory_is_readable(names, count * sizeof *names) ||
        !memory_is_readable(values, count * sizeof *values))
        return false;
    options->count = count;
    options->names = names;
    options->values = values;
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

void jit_options_restore(const struct jit_options *options)
{
    for (unsigned at = 0; at < options->count; at++) {
        int name = options->names[at];
        char *given = options->given[at];
        /* The array may be read-only where it holds nothing that the driver writes. */
        if (options->values[at] != given)
            options->values[at] = given;
        if ((name == JIT_INFO_LOG || name == JIT_ERROR_LOG) && given &&
            jit_option(options, name == JIT_INFO_LOG ? JIT_INFO_LOG_SIZE : JIT_ERROR_LOG_SIZE, 0))
            *given = 0;
    }
}
