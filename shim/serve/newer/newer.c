#include "serve/newer/newer.h"

#include "base/config.h"
#include "dispatch/events.h"
#include "dispatch/implementations.h"
#include "serve/bridge/function.h"

#include <stdatomic.h>

bool library_predates(enum table table, int release)
{
    static atomic_int releases[TABLE_COUNT];
    if (!releases[table])
        releases[table] = library_version(table);
    return releases[table] < release;
}

int unread_error(enum table table)
{
    return FUNCTION(table, cudaPeekAtLastError)();
}

bool refused_format(enum table table, int status, int unread)
{
    if (status == STATUS_INVALID_CHANNEL_FORMAT)
        last_error_restore(table, unread);
    return status == STATUS_INVALID_CHANNEL_FORMAT;
}

void *refused_handle(enum table table, int status, int unread, const void *kernel)
{
    void *function;
    if (status != (table == TABLE_12 ? STATUS_INVALID_FUNCTION : STATUS_INVALID_HANDLE) ||
        !bridge_function_of_handle(table, kernel, &function))
        return NULL;
    last_error_restore(table, unread);
    return function;
}

bool newer_needs_wrapper(enum table table, enum function function)
{
    static atomic_bool was_reported[FUNCTION_COUNT];
    bool is_needed = config_fallback() != FALLBACK_STUB &&
                     library_predates(table, newest_values_of(table, function));
    /* The names of errors change no result. */
    if (is_needed && function != F_cudaGetErrorName && function != F_cudaGetErrorString &&
        !atomic_exchange(&was_reported[function], true))
        record_call(EVENT_WRAPPED, table, function);
    return is_needed;
}
