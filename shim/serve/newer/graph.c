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

/* The runtime has no name for a later type, and gives an error. Both APIs number them alike. */
int wrap_cudaGraphNodeGetType(enum table table, void *node, int *type)
{
    int in_driver = 0, unread = unread_error(table);
    int status = FORWARD(table, cudaGraphNodeGetType, node, type);
    if (status != STATUS_UNKNOWN || DRIVER(cuGraphNodeGetType, node, &in_driver) ||
        !is_type_of(table, in_driver))
        return status;
    last_error_restore(table, unread);
    *type = in_driver;
    return STATUS_SUCCESS;
}

/* These runtimes leave the driver to find a node's context from its memory. The memory of a pool or
 * of an allocation node has none. If that may be why a fill was refused, this puts the unread error
 * back, and gives the context to try again with. Otherwise it gives NULL. */
static void *refused_fill(enum table table, int status, int unread, const void *fill)
{
    void *context = NULL;
    if (status == STATUS_INVALID_VALUE && fill && !DRIVER(cuCtxGetCurrent, &context) && context)
        last_error_restore(table, unread);
    return context;
}

int wrap_cudaGraphAddMemsetNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const void *fill)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphAddMemsetNode, node, graph, after, count, fill);
    void *context = refused_fill(table, status, unread, fill);
    if (!context)
        return status;
    return last_error_record(
        table, DRIVER(cuGraphAddMemsetNode, node, graph, after, count, fill, context));
}

int wrap_cudaGraphExecMemsetNodeSetParams(enum table table, void *executable, void *node,
                                          const void *fill)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphExecMemsetNodeSetParams, executable, node, fill);
    void *context = refused_fill(table, status, unread, fill);
    if (!context)
        return status;
    return last_error_record(
        table, DRIVER(cuGraphExecMemsetNodeSetParams, executable, node, fill, context));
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
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphInstantiateWithParams_ptsz, executable, graph, parameters);
    if (status != STATUS_NEEDS_NEWER_DRIVER)
        return status;
    last_error_restore(table, unread);
    return last_error_record(
        table, DRIVER(cuGraphInstantiateWithParams_ptsz, executable, graph, parameters));
}
