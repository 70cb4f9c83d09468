/* Once a bridge has handed out a cudaKernel_t: graph nodes that launch one. */
#include "dispatch/bind.h"
#include "serve/bridge/graph_node.h"

static const void *kernel_of(const struct node_parameters *parameters)
{
    return parameters && parameters->type == NODE_KERNEL ? parameters->kernel.function : NULL;
}

int wrap_cudaGraphAddNode(enum table table, void **node, void *graph, void *const *after,
                          size_t count, struct node_parameters *parameters)
{
    if (!bridge_is_library_kernel(table, kernel_of(parameters)))
        return FORWARD(table, cudaGraphAddNode, node, graph, after, count, parameters);
    return bridge_cudaGraphAddNode(table, node, graph, after, count, parameters);
}

int wrap_cudaGraphAddNode_v2(enum table table, void **node, void *graph, void *const *after,
                             const void *edges, size_t count, struct node_parameters *parameters)
{
    if (!bridge_is_library_kernel(table, kernel_of(parameters)))
        return FORWARD(table, cudaGraphAddNode_v2, node, graph, after, edges, count, parameters);
    return bridge_cudaGraphAddNode_v2(table, node, graph, after, edges, count, parameters);
}

int wrap_cudaGraphNodeSetParams(enum table table, void *node, struct node_parameters *parameters)
{
    if (!bridge_is_library_kernel(table, kernel_of(parameters)))
        return FORWARD(table, cudaGraphNodeSetParams, node, parameters);
    return bridge_cudaGraphNodeSetParams(table, node, parameters);
}

int wrap_cudaGraphExecNodeSetParams(enum table table, void *executable, void *node,
                                    struct node_parameters *parameters)
{
    if (!bridge_is_library_kernel(table, kernel_of(parameters)))
        return FORWARD(table, cudaGraphExecNodeSetParams, executable, node, parameters);
    return bridge_cudaGraphExecNodeSetParams(table, executable, node, parameters);
}

int wrap_cudaGraphAddKernelNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const struct kernel_node *parameters)
{
    if (!parameters || !bridge_is_library_kernel(table, parameters->function))
        return FORWARD(table, cudaGraphAddKernelNode, node, graph, after, count, parameters);
    struct kernel_node translated;
    int status = bridge_kernel_node(table, &translated, parameters);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuGraphAddKernelNode_v2, node, graph, after, count,
                                             &translated));
}

int wrap_cudaGraphKernelNodeSetParams(enum table table, void *node,
                                      const struct kernel_node *parameters)
{
    if (!parameters || !bridge_is_library_kernel(table, parameters->function))
        return FORWARD(table, cudaGraphKernelNodeSetParams, node, parameters);
    struct kernel_node translated;
    int status = bridge_kernel_node(table, &translated, parameters);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuGraphKernelNodeSetParams_v2, node, &translated));
}

int wrap_cudaGraphExecKernelNodeSetParams(enum table table, void *executable, void *node,
                                          const struct kernel_node *parameters)
{
    if (!parameters || !bridge_is_library_kernel(table, parameters->function))
        return FORWARD(table, cudaGraphExecKernelNodeSetParams, executable, node, parameters);
    struct kernel_node translated;
    int status = bridge_kernel_node(table, &translated, parameters);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuGraphExecKernelNodeSetParams_v2, executable, node,
                                             &translated));
}
