/* The bridges that symbols.list declares with twin=, and the context handling of all the others. */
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

static int call_twin(enum function twin, const word *at)
{
    return CALL(TABLE_DRIVER, twin, at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8],
                at[9], at[10]);
}

/* The runtime is asked only where there is no context, or where the current one is a primary
 * context that is not active: after cudaDeviceReset, and on 11.x after cudaSetDevice. */
int bridge_twin(enum table table, enum function twin, const word *arguments)
{
    void *context = NULL;
    DRIVER(cuCtxGetCurrent, &context);
    int status = context ? call_twin(twin, arguments) : STATUS_INVALID_CONTEXT;
    if (status == STATUS_INVALID_CONTEXT || status == STATUS_CONTEXT_DESTROYED) {
        status = initialise_runtime(table);
        if (status == STATUS_SUCCESS)
            status = call_twin(twin, arguments);
    }
    return last_error_record(table, status);
}

#define X(name, major, twin, count)                                                                \
    int bridge_##name(WORDS_##count(word))                                                         \
    {                                                                                              \
        return TWIN(TABLE_##major, twin, WORDS_##count());                                         \
    }
FOR_EACH_TWIN(X)
