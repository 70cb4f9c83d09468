/* Once the shim has had an error of its own: any that the runtime holds came later. Or once it
 * expects an error that it can explain. */
#include "dispatch/last_error.h"
#include "dispatch/call.h"
#include "serve/kernels/explain.h"

int wrap_cudaGetLastError(enum table table)
{
    int own = last_error_take(table);
    int later = FUNCTION(table, cudaGetLastError)();
    explain_expected_error(later);
    return later ? later : own;
}

int wrap_cudaPeekAtLastError(enum table table)
{
    int later = FUNCTION(table, cudaPeekAtLastError)();
    explain_expected_error(later);
    return later ? later : last_error_peek(table);
}
