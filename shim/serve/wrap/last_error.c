/* Once the shim has had an error of its own. Any that the runtime holds came later. */
#include "dispatch/last_error.h"
#include "dispatch/call.h"

int wrap_cudaGetLastError(enum table table)
{
    int own = last_error_take(table);
    int later = FUNCTION(table, cudaGetLastError)();
    return later ? later : own;
}

int wrap_cudaPeekAtLastError(enum table table)
{
    int later = FUNCTION(table, cudaPeekAtLastError)();
    return later ? later : last_error_peek(table);
}
