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

/* A context is "destroyed" where the current one is a primary context that is not active: after
 * cudaDeviceReset, and on 11.x after cudaSetDevice. */
bool bridge_prepares_more(enum table table, int *status, enum preparation *prepared)
{
    bool wants_context = *status == STATUS_INVALID_CONTEXT || *status == STATUS_CONTEXT_DESTROYED;
    if (*status == STATUS_NOT_INITIALIZED && *prepared < PREPARED_DRIVER) {
        *prepared = PREPARED_DRIVER;
        *status = RUNTIME(table, cudaGetDeviceCount, &(int){0});
    } else if (wants_context && *prepared < PREPARED_CONTEXT) {
        *prepared = PREPARED_CONTEXT;
        *status = initialise_runtime(table);
    }
    return *status == STATUS_SUCCESS;
}
