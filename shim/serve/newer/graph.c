/* What later releases put in a graph, as the calls of the first release meet it. */
#include "serve/newer/newer.h"

static bool is_type_of(enum table table, int type)
{
    enum {
        LAST_OF_11 = 11,
        CONDITIONAL = 13,
        COPY_BATCH = 14,
        RESERVED = 16,
        EXTERNAL_ENGINE = 17
    };
    return type <= LAST_OF_11 ||
           (table == TABLE_13 && (type == CONDITIONAL || type == COPY_BATCH || type == RESERVED ||
                                  type == EXTERNAL_ENGINE));
}

/* Both APIs number the types alike, and asking twice would double the cost of a very short call. */
int wrap_cudaGraphNodeGetType(enum table table, void *node, int *type)
{
    int in_driver = 0;
    if (!type || (!bridge_has_context() && bridge_context(table, &(void *){NULL})) ||
        DRIVER(cuGraphNodeGetType, node, &in_driver) || !is_type_of(table, in_driver))
        return FORWARD(table, cudaGraphNodeGetType, node, type);
    *type = in_driver;
    return STATUS_SUCCESS;
}

/* These runtimes leave the driver to find a node's context from its memory. The memory of a pool or
 * of an allocation node has none. */
int wrap_cudaGraphAddMemsetNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const void *fill)
{
    void *context = NULL;
    return RUNTIME_FIRST(
        table, FORWARD(table, cudaGraphAddMemsetNode, node, graph, after, count, fill),
        refusal == STATUS_INVALID_VALUE && fill && !DRIVER(cuCtxGetCurrent, &context),
        DRIVER(cuGraphAddMemsetNode, node, graph, after, count, fill, context));
}

int wrap_cudaGraphExecMemsetNodeSetParams(enum table table, void *executable, void *node,
                                          const void *fill)
{
    void *context = NULL;
    return RUNTIME_FIRST(
        table, FORWARD(table, cudaGraphExecMemsetNodeSetParams, executable, node, fill),
        refusal == STATUS_INVALID_VALUE && fill && !DRIVER(cuCtxGetCurrent, &context),
        DRIVER(cuGraphExecMemsetNodeSetParams, executable, node, fill, context));
}

/* A refused update changes nothing, so the driver can be asked again for its own reason. */
int wrap_cudaGraphExecUpdate(enum table table, void *executable, void *graph, void **culprit,
                             int *reason)
{
    enum { UPDATE_FAILED = 910, UNKNOWN_REASON = 1 };
    int status = FORWARD(table, cudaGraphExecUpdate, executable, graph, culprit, reason);
    if (status == UPDATE_FAILED && *reason == UNKNOWN_REASON)
        DRIVER(cuGraphExecUpdate, executable, graph, culprit, reason);
    return status;
}

/* These runtimes do not find the driver's per-thread form, and ask for a newer driver. */
int wrap_cudaGraphInstantiateWithParams_ptsz(enum table table, void **executable, void *graph,
                                             void *parameters)
{
    return RUNTIME_FIRST_IF(
        table, true,
        FORWARD(table, cudaGraphInstantiateWithParams_ptsz, executable, graph, parameters),
        refusal == STATUS_NEEDS_NEWER_DRIVER,
        DRIVER(cuGraphInstantiateWithParams_ptsz, executable, graph, parameters));
}
