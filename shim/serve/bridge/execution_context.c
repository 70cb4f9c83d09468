/* Execution contexts. The handle that NVIDIA's runtime gives is the driver's own context, primary
 * or green, so the shim keeps no record of them. These calls name their context, and so they
 * neither need a current one nor revive one that cudaDeviceReset has ended. */
#include "serve/bridge/bridge.h"

/* The driver would take NULL for the thread's current context, and the runtime refuses it. */
#define ON(table, context, call) last_error_record(table, (context) ? (call) : STATUS_INVALID_VALUE)

static bool is_green(void *context)
{
    return context && DRIVER(cuCtxFromGreenCtx, &(void *){NULL}, context) == STATUS_SUCCESS;
}

/* Driver 580 crashes on a count of 0, which later ones refuse. */
int bridge_cudaDevResourceGenerateDesc(enum table table, void **description, void *resources,
                                       unsigned count)
{
    if (!count)
        return last_error_record(table, STATUS_INVALID_VALUE);
    return CONTEXTLESS(table, DRIVER(cuDevResourceGenerateDesc, description, resources, count));
}

/* The runtime has no flags yet, and drivers up to 13.2 insist on this one. */
int bridge_cudaGreenCtxCreate(enum table table, void **context, void *description, int device,
                              unsigned flags)
{
    if (!context || !description || flags)
        return last_error_record(table, STATUS_INVALID_VALUE);
    void *green = NULL;
    int status = DRIVER(cuGreenCtxCreate, &green, description, device, GREEN_DEFAULT_STREAM);
    if (!status && (status = DRIVER(cuCtxFromGreenCtx, context, green)))
        DRIVER(cuGreenCtxDestroy, green);
    return last_error_record(table, status);
}

/* cudaInitDevice has the runtime hold the primary context without making it current. That hold
 * keeps the handle good after the shim has given up its own. */
int bridge_cudaDeviceGetExecutionCtx(enum table table, void **context, int device)
{
    if (!context)
        return last_error_record(table, STATUS_INVALID_VALUE);
    int status = RUNTIME(table, cudaInitDevice, device, 0, 0);
    if (!status)
        status = DRIVER(cuDevicePrimaryCtxRetain, context, device);
    if (!status)
        status = DRIVER(cuDevicePrimaryCtxRelease_v2, device);
    return last_error_record(table, status);
}

int bridge_cudaExecutionCtxDestroy(enum table table, void *context)
{
    return last_error_record(table, is_green(context) ? DRIVER(cuGreenCtxDestroy, context)
                                                      : STATUS_INVALID_VALUE);
}

/* The default stream of a green context is not the program's, so its streams never wait for it. */
static int create_stream(void **stream, void *context, unsigned flags, int priority)
{
    if (is_green(context))
        return DRIVER(cuGreenCtxStreamCreate, stream, context, flags | STREAM_NON_BLOCKING,
                      priority);
    int status = DRIVER(cuCtxPushCurrent_v2, context);
    if (status)
        return status;
    status = DRIVER(cuStreamCreateWithPriority, stream, flags, priority);
    DRIVER(cuCtxPopCurrent_v2, &context);
    return status;
}

int bridge_cudaExecutionCtxStreamCreate(enum table table, void **stream, void *context,
                                        unsigned flags, int priority)
{
    return ON(table, context, create_stream(stream, context, flags, priority));
}

int bridge_cudaExecutionCtxGetDevResource(enum table table, void *context, void *resource, int type)
{
    return ON(table, context, DRIVER(cuCtxGetDevResource, context, resource, type));
}

int bridge_cudaExecutionCtxGetDevice(enum table table, int *device, void *context)
{
    return ON(table, context, DRIVER(cuCtxGetDevice_v2, device, context));
}

int bridge_cudaExecutionCtxGetId(enum table table, void *context, uint64_t *id)
{
    return ON(table, context, DRIVER(cuCtxGetId, context, id));
}

int bridge_cudaExecutionCtxSynchronize(enum table table, void *context)
{
    return ON(table, context, DRIVER(cuCtxSynchronize_v2, context));
}

int bridge_cudaExecutionCtxRecordEvent(enum table table, void *context, void *event)
{
    return ON(table, context, DRIVER(cuCtxRecordEvent, context, event));
}

int bridge_cudaExecutionCtxWaitEvent(enum table table, void *context, void *event)
{
    return ON(table, context, DRIVER(cuCtxWaitEvent, context, event));
}
