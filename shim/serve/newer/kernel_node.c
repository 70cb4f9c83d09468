/* Kernel nodes that launch a handle. */
#include "serve/bridge/graph_node.h"
#include "serve/newer/kernel.h"

#define FOR_DRIVER(parameters) bridge_kernel_node(&(struct kernel_node){0}, parameters, function)

static const void *kernel_of(const struct kernel_node *parameters)
{
    return parameters ? parameters->function : NULL;
}

int wrap_cudaGraphAddKernelNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const struct kernel_node *parameters)
{
    return WITH_ANY_KERNEL(
        table, kernel_of(parameters),
        FORWARD(table, cudaGraphAddKernelNode, node, graph, after, count, parameters),
        DRIVER(cuGraphAddKernelNode_v2, node, graph, after, count, FOR_DRIVER(parameters)));
}

int wrap_cudaGraphKernelNodeSetParams(enum table table, void *node,
                                      const struct kernel_node *parameters)
{
    return WITH_ANY_KERNEL(table, kernel_of(parameters),
                           FORWARD(table, cudaGraphKernelNodeSetParams, node, parameters),
                           DRIVER(cuGraphKernelNodeSetParams_v2, node, FOR_DRIVER(parameters)));
}

int wrap_cudaGraphExecKernelNodeSetParams(enum table table, void *executable, void *node,
                                          const struct kernel_node *parameters)
{
    return WITH_ANY_KERNEL(
        table, kernel_of(parameters),
        FORWARD(table, cudaGraphExecKernelNodeSetParams, executable, node, parameters),
        DRIVER(cuGraphExecKernelNodeSetParams_v2, executable, node, FOR_DRIVER(parameters)));
}
