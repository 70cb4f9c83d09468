/* Kernel nodes that launch a handle. */
#include "serve/bridge/graph_node.h"
#include "serve/newer/newer.h"

/* Whether the runtime refused the node's kernel for being a handle. If so, *own is for the driver.
 */
static bool translate(enum table table, int status, int unread, const struct kernel_node *given,
                      struct kernel_node *own)
{
    void *function = given ? refused_handle(table, status, unread, given->function) : NULL;
    return function && bridge_kernel_node(own, given, function);
}

int wrap_cudaGraphAddKernelNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const struct kernel_node *parameters)
{
    struct kernel_node own = {0};
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphAddKernelNode, node, graph, after, count, parameters);
    if (!translate(table, status, unread, parameters, &own))
        return status;
    return last_error_record(table,
                             DRIVER(cuGraphAddKernelNode_v2, node, graph, after, count, &own));
}

int wrap_cudaGraphKernelNodeSetParams(enum table table, void *node,
                                      const struct kernel_node *parameters)
{
    struct kernel_node own = {0};
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphKernelNodeSetParams, node, parameters);
    if (!translate(table, status, unread, parameters, &own))
        return status;
    return last_error_record(table, DRIVER(cuGraphKernelNodeSetParams_v2, node, &own));
}

int wrap_cudaGraphExecKernelNodeSetParams(enum table table, void *executable, void *node,
                                          const struct kernel_node *parameters)
{
    struct kernel_node own = {0};
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphExecKernelNodeSetParams, executable, node, parameters);
    if (!translate(table, status, unread, parameters, &own))
        return status;
    return last_error_record(table,
                             DRIVER(cuGraphExecKernelNodeSetParams_v2, executable, node, &own));
}
