/* NVIDIA's runtime has no way to be told of an error, so the shim keeps its own beside it.
 * Recording one clears the runtime's: whatever the runtime holds afterwards is the later of the
 * two. */
#include "dispatch/last_error.h"

#include "dispatch/call.h"
#include "dispatch/route.h"
#include "dispatch/wrapping.h"

static _Thread_local int errors[TABLE_COUNT];

int last_error_record(enum table table, int status)
{
    if (status == STATUS_SUCCESS || status == STATUS_NOT_READY)
        return status;
    if (route_of(table, F_cudaGetLastError) == CUDASHIM_ROUTE_STUB) {
        errors[TABLE_NONE] = status;
        return status;
    }
    wrapping_start(table, WRAP_LAST_ERROR);
    FUNCTION(table, cudaGetLastError)();
    errors[table] = status;
    return status;
}

void last_error_restore(enum table table, int earlier)
{
    FUNCTION(table, cudaGetLastError)();
    last_error_record(table, earlier);
}

int last_error_peek(enum table table)
{
    return errors[table];
}

int last_error_take(enum table table)
{
    int status = errors[table];
    errors[table] = STATUS_SUCCESS;
    return status;
}
