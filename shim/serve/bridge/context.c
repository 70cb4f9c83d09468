#include "serve/bridge/bridge.h"

/* Not cudaFree(0), the usual way, which would end another thread's stream capture. */
static int initialise_runtime(enum table table)
{
    enum { STACK_SIZE = 0 };
    return RUNTIME(table, cudaDeviceGetLimit, &(size_t){0}, STACK_SIZE);
}

int bridge_context(enum table table, void **context)
{
    int status = initialise_runtime(table);
    return status ? status : DRIVER(cuCtxGetCurrent, context);
}

bool bridge_has_context(void)
{
    void *context = NULL;
    DRIVER(cuCtxGetCurrent, &context);
    return context;
}

/* The runtime is asked only where there is no context, or where the current one is a primary
 * context that is not active: after cudaDeviceReset, and on 11.x after cudaSetDevice. */
bool bridge_mends_context(enum table table, int *status)
{
    if (*status != STATUS_INVALID_CONTEXT && *status != STATUS_CONTEXT_DESTROYED)
        return false;
    *status = initialise_runtime(table);
    return *status == STATUS_SUCCESS;
}
