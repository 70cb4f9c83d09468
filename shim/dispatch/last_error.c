/* NVIDIA's runtime has no way to be told of an error, so the shim keeps its own beside it.
 * Recording one clears the runtime's: whatever the runtime holds afterwards is the later of the
 * two. */
#include "dispatch/last_error.h"

#include "base/status.h"
#include "dispatch/bind.h"
#include "dispatch/route.h"

/* Where there is no runtime at all, the stubs of the pair use the base table's. */
static _Thread_local int errors[TABLE_COUNT];

static int ask_runtime(enum table table, enum function function)
{
    return ((int (*)(void))bind_target(table, function))();
}

int last_error_record(enum table table, int status)
{
    if (status == STATUS_SUCCESS || status == STATUS_NOT_READY)
        return status;
    if (route_of(table, F_cudaGetLastError) == CUDASHIM_ROUTE_STUB) {
        errors[TABLE_UNVERSIONED] = status;
        return status;
    }
    bind_wrap(table, WRAP_LAST_ERROR);
    ask_runtime(table, F_cudaGetLastError);
    errors[table] = status;
    return status;
}

void last_error_restore(enum table table, int earlier)
{
    ask_runtime(table, F_cudaGetLastError);
    last_error_record(table, earlier);
}

static int take_own_error(enum table table)
{
    int status = errors[table];
    errors[table] = STATUS_SUCCESS;
    return status;
}

int stub_cudaGetLastError(void)
{
    return take_own_error(TABLE_UNVERSIONED);
}

int stub_cudaPeekAtLastError(void)
{
    return errors[TABLE_UNVERSIONED];
}

#define X(major, soname)                                                                           \
    int wrap_cudaGetLastError_##major(void)                                                        \
    {                                                                                              \
        int own = take_own_error(TABLE_##major);                                                   \
        int later = ask_runtime(TABLE_##major, F_cudaGetLastError);                                \
        return later ? later : own;                                                                \
    }                                                                                              \
    int wrap_cudaPeekAtLastError_##major(void)                                                     \
    {                                                                                              \
        int later = ask_runtime(TABLE_##major, F_cudaPeekAtLastError);                             \
        return later ? later : errors[TABLE_##major];                                              \
    }
FOR_EACH_MAJOR(X)
