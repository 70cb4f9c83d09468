/* The calls that take a node of any type, and kernel nodes of a cudaKernel_t. */
#include "serve/bridge/bridge.h"

#include <string.h>

enum {
    NODE_KERNEL = 0,
    NODE_COPY = 1,
    NODE_FILL = 2,
    NODE_DRIVER_ONLY = 12,
    NODE_CONDITIONAL = 13
};

static int translate_kernel(struct kernel_node *to, const struct kernel_node *from)
{
    *to = (struct kernel_node){0};
    memcpy(to, from, offsetof(struct kernel_node, library_kernel));
    return bridge_function(TABLE_12, from->function, &to->function);
}

/* The runtime checks and translates the copy itself, for a node in a scratch graph. */
static int translate_copy(struct driver_copy *to, const struct runtime_copy *from)
{
    void *graph = NULL, *node = NULL;
    int status = DRIVER(cuGraphCreate, &graph, 0);
    if (status)
        return status;
    status = RUNTIME(TABLE_12, cudaGraphAddMemcpyNode, &node, graph, NULL, 0, from);
    if (!status)
        status = DRIVER(cuGraphMemcpyNodeGetParams, node, to);
    DRIVER(cuGraphDestroy, graph);
    return status;
}

/* Sets *chosen to `scratch`, or to `given` where the driver can read it, and write to it, as it is.
 */
static int translate(struct node_parameters **chosen, struct node_parameters *scratch,
                     struct node_parameters *given)
{
    if (!given || given->type == NODE_DRIVER_ONLY || given->type > NODE_CONDITIONAL)
        return STATUS_INVALID_VALUE;
    *scratch = *given;
    *chosen = scratch;
    int status;
    switch (given->type) {
    case NODE_KERNEL:
        return translate_kernel(&scratch->kernel, &given->kernel);
    case NODE_COPY:
        status = bridge_context(TABLE_12, &scratch->copy.context);
        return status ? status : translate_copy(&scratch->copy.driver, &given->copy.runtime);
    case NODE_FILL:
        return bridge_context(TABLE_12, &scratch->fill.context);
    case NODE_CONDITIONAL:
        return bridge_context(TABLE_12, &scratch->conditional.context);
    default:
        *chosen = given;
        return STATUS_SUCCESS;
    }
}

static const void *kernel_of(const struct node_parameters *parameters)
{
    return parameters && parameters->type == NODE_KERNEL ? parameters->kernel.function : NULL;
}

/* The parameters are the word `last`, after N others. */
#define OF_ANY_NODE(name, before, count, last)                                                     \
    int bridge_cuda##name(WORDS_##before(word), struct node_parameters *given)                     \
    {                                                                                              \
        struct node_parameters scratch, *chosen;                                                   \
        int status = translate(&chosen, &scratch, given);                                          \
        if (status)                                                                                \
            return last_error_record(TABLE_12, status);                                            \
        status = TWIN(TABLE_12, cu##name, WORDS_##before(), chosen);                               \
        if (!status && given->type == NODE_CONDITIONAL)                                            \
            given->conditional.bodies = chosen->conditional.bodies;                                \
        return status;                                                                             \
    }                                                                                              \
    KERNEL_CONSUMER(cuda##name, count, kernel_of((const void *)(last)), bridge_cuda##name)

OF_ANY_NODE(GraphAddNode, 4, 5, e)
OF_ANY_NODE(GraphAddNode_v2, 5, 6, f)
OF_ANY_NODE(GraphNodeSetParams, 1, 2, b)
OF_ANY_NODE(GraphExecNodeSetParams, 2, 3, c)

#define OF_KERNEL_NODE(name, before, count, last)                                                  \
    static int handle_##name(WORDS_##before(word), const struct kernel_node *given)                \
    {                                                                                              \
        struct kernel_node node;                                                                   \
        int status = translate_kernel(&node, given);                                               \
        return status ? status : TWIN(TABLE_12, cu##name##_v2, WORDS_##before(), &node);           \
    }                                                                                              \
    KERNEL_CONSUMER(cuda##name, count,                                                             \
                    (last) ? ((const struct kernel_node *)(last))->function : NULL, handle_##name)

OF_KERNEL_NODE(GraphAddKernelNode, 4, 5, e)
OF_KERNEL_NODE(GraphKernelNodeSetParams, 1, 2, b)
OF_KERNEL_NODE(GraphExecKernelNodeSetParams, 2, 3, c)

int bridge_cudaGraphConditionalHandleCreate(uint64_t *handle, void *graph, unsigned default_value,
                                            unsigned flags)
{
    void *context;
    int status = last_error_record(TABLE_12, bridge_context(TABLE_12, &context));
    return status ? status
                  : TWIN(TABLE_12, cuGraphConditionalHandleCreate, handle, graph, context,
                         default_value, flags);
}
