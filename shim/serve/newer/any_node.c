/* Later types and fields of cudaGraphNodeParams. The bridges of these calls serve each. */
#include "serve/bridge/graph_node.h"
#include "serve/newer/newer.h"

/* If the node names an execution context, the release that gave its type that field; or else 0. */
static int context_since(const struct node_parameters *given)
{
    switch (given->type) {
    case NODE_KERNEL:
        return given->runtime_kernel.context ? 13010 : 0;
    case NODE_COPY:
        return given->copy.context ? 13010 : 0;
    case NODE_FILL:
        return given->fill.context ? 13010 : 0;
    case NODE_CONDITIONAL:
        return given->conditional.context ? 13010 : 0;
    case NODE_HOST:
        return given->host.context ? 13040 : 0;
    case NODE_RECORD:
        return given->record.context ? 13040 : 0;
    case NODE_SIGNAL_SEMAPHORES:
    case NODE_WAIT_FOR_SEMAPHORES:
        return given->semaphores.context ? 13040 : 0;
    case NODE_COPY_BATCH:
        return given->copy_batch.context ? 13050 : 0;
    default:
        return 0;
    }
}

static bool is_newer(enum table table, const struct node_parameters *parameters)
{
    if (!parameters)
        return false;
    if (table == TABLE_13 && library_predates(table, context_since(parameters)))
        return true;
    switch (parameters->type) {
    case NODE_CONDITIONAL:
        return library_predates(table, 12030);
    case NODE_CHILD:
        return parameters->child.ownership && library_predates(table, 12090);
    case NODE_KERNEL:
        return table == TABLE_13 && parameters->runtime_kernel.kind_of_handle &&
               library_predates(table, 13020);
    case NODE_HOST:
        return table == TABLE_13 && parameters->host.waiting && library_predates(table, 13020);
    case NODE_COPY_BATCH:
        return table == TABLE_13;
    default:
        return false;
    }
}

static bool refused_node(enum table table, int status, int unread,
                         const struct node_parameters *parameters)
{
    if (parameters && parameters->type == NODE_KERNEL)
        return refused_handle(table, status, unread, parameters->kernel.function);
    return refused_format(table, status, unread);
}

int wrap_cudaGraphAddNode(enum table table, void **node, void *graph, void *const *after,
                          size_t count, struct node_parameters *parameters)
{
    if (!is_newer(table, parameters)) {
        int unread = unread_error(table);
        int status = FORWARD(table, cudaGraphAddNode, node, graph, after, count, parameters);
        if (!refused_node(table, status, unread, parameters))
            return status;
    }
    return bridge_cudaGraphAddNode(table, node, graph, after, count, parameters);
}

/* In 13 this form has the plain name. */
int wrap_cudaGraphAddNode_v2(enum table table, void **node, void *graph, void *const *after,
                             const void *edges, size_t count, struct node_parameters *parameters)
{
    cudaGraphAddNode_v2_type *add = (cudaGraphAddNode_v2_type *)bind_target(
        table, table == TABLE_12 ? F_cudaGraphAddNode_v2 : F_cudaGraphAddNode);
    if (!is_newer(table, parameters)) {
        int unread = unread_error(table);
        int status = add(node, graph, after, edges, count, parameters);
        if (!refused_node(table, status, unread, parameters))
            return status;
    }
    return bridge_cudaGraphAddNode_v2(table, node, graph, after, edges, count, parameters);
}

int wrap_cudaGraphNodeSetParams(enum table table, void *node, struct node_parameters *parameters)
{
    if (!is_newer(table, parameters)) {
        int unread = unread_error(table);
        int status = FORWARD(table, cudaGraphNodeSetParams, node, parameters);
        if (!refused_node(table, status, unread, parameters))
            return status;
    }
    return bridge_cudaGraphNodeSetParams(table, node, parameters);
}

int wrap_cudaGraphExecNodeSetParams(enum table table, void *executable, void *node,
                                    struct node_parameters *parameters)
{
    if (!is_newer(table, parameters)) {
        int unread = unread_error(table);
        int status = FORWARD(table, cudaGraphExecNodeSetParams, executable, node, parameters);
        if (!refused_node(table, status, unread, parameters))
            return status;
    }
    return bridge_cudaGraphExecNodeSetParams(table, executable, node, parameters);
}

/* Runtimes 13.2 and 13.3 give 0 for any host node's syncMode, and predate these contexts. */
static bool has_later_fields(int type)
{
    return type == NODE_HOST || type == NODE_RECORD || type == NODE_SIGNAL_SEMAPHORES ||
           type == NODE_WAIT_FOR_SEMAPHORES;
}

/* A runtime refuses to describe a later type of node, or a copy of a later format. */
int wrap_cudaGraphNodeGetParams(enum table table, void *node, struct node_parameters *parameters)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphNodeGetParams, node, parameters);
    if (status == STATUS_INVALID_VALUE || status == STATUS_INVALID_CHANNEL_FORMAT)
        last_error_restore(table, unread);
    else if (status || !has_later_fields(parameters->type))
        return status;
    return bridge_cudaGraphNodeGetParams(table, node, parameters);
}
