/* The calls that take a node of any type. */
#include "serve/bridge/graph_node.h"

#include "serve/bridge/format.h"

#include <string.h>

struct kernel_node *bridge_kernel_node(struct kernel_node *to, const struct kernel_node *from,
                                       void *function)
{
    *to = (struct kernel_node){0};
    memcpy(to, from, offsetof(struct kernel_node, library_kernel));
    to->function = function;
    return to;
}

/* The runtime checks and translates any copy that it knows, for a node in a scratch graph. */
static int translate_copy(enum table table, struct driver_copy *to, const struct runtime_copy *from)
{
    const struct format *later = format_of_copy(table, from->source.array, from->destination.array);
    if (later) {
        *to = format_copy_for_driver(from, later);
        return STATUS_SUCCESS;
    }
    void *graph = NULL, *node = NULL;
    int status = DRIVER(cuGraphCreate, &graph, 0);
    if (status)
        return status;
    status = RUNTIME(table, cudaGraphAddMemcpyNode, &node, graph, NULL, 0, from);
    if (!status)
        status = DRIVER(cuGraphMemcpyNodeGetParams, node, to);
    DRIVER(cuGraphDestroy, graph);
    return status;
}

int bridge_node_context_since(const struct node_parameters *given)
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

/* Sets *chosen to `scratch`, or to `given` where the driver can read it, and write to it, as it is.
 */
static int translate(enum table table, struct node_parameters **chosen,
                     struct node_parameters *scratch, struct node_parameters *given)
{
    if (!given || given->type == NODE_DRIVER_ONLY ||
        given->type > (table == TABLE_12 ? NODE_CONDITIONAL : NODE_COPY_BATCH))
        return STATUS_INVALID_VALUE;
    /* Only the runtime can say what one of its execution contexts is to the driver. */
    if (table != TABLE_12 && bridge_node_context_since(given))
        return STATUS_NOT_SUPPORTED;
    *scratch = *given;
    *chosen = scratch;
    int status;
    switch (given->type) {
    case NODE_KERNEL:
        status = bridge_function(table, given->kernel.function, &scratch->kernel.function);
        bridge_kernel_node(&scratch->kernel, &given->kernel, scratch->kernel.function);
        return status;
    case NODE_COPY:
        status = bridge_context(table, &scratch->copy.context);
        return status ? status : translate_copy(table, &scratch->copy.driver, &given->copy.runtime);
    case NODE_FILL:
        return bridge_context(table, &scratch->fill.context);
    case NODE_CONDITIONAL:
        return bridge_context(table, &scratch->conditional.context);
    case NODE_COPY_BATCH:
        return bridge_context(table, &scratch->copy_batch.context);
    default:
        *chosen = given;
        return STATUS_SUCCESS;
    }
}

/* The driver makes the bodies of a conditional node, and says where they are. */
static int give_back(int status, struct node_parameters *given,
                     const struct node_parameters *chosen)
{
    if (!status && given->type == NODE_CONDITIONAL)
        given->conditional.bodies = chosen->conditional.bodies;
    return status;
}

int bridge_cudaGraphAddNode(enum table table, void **node, void *graph, void *const *after,
                            size_t count, struct node_parameters *parameters)
{
    struct node_parameters scratch, *chosen = NULL;
    int status = translate(table, &chosen, &scratch, parameters);
    if (status)
        return last_error_record(table, status);
    status = IN_CONTEXT(table, DRIVER(cuGraphAddNode, node, graph, after, count, chosen));
    return give_back(status, parameters, chosen);
}

int bridge_cudaGraphAddNode_v2(enum table table, void **node, void *graph, void *const *after,
                               const void *edges, size_t count, struct node_parameters *parameters)
{
    struct node_parameters scratch, *chosen = NULL;
    int status = translate(table, &chosen, &scratch, parameters);
    if (status)
        return last_error_record(table, status);
    status = IN_CONTEXT(table, DRIVER(cuGraphAddNode_v2, node, graph, after, edges, count, chosen));
    return give_back(status, parameters, chosen);
}

int bridge_cudaGraphNodeSetParams(enum table table, void *node, struct node_parameters *parameters)
{
    struct node_parameters scratch, *chosen = NULL;
    int status = translate(table, &chosen, &scratch, parameters);
    if (status)
        return last_error_record(table, status);
    status = IN_CONTEXT(table, DRIVER(cuGraphNodeSetParams, node, chosen));
    return give_back(status, parameters, chosen);
}

int bridge_cudaGraphExecNodeSetParams(enum table table, void *executable, void *node,
                                      struct node_parameters *parameters)
{
    struct node_parameters scratch, *chosen = NULL;
    int status = translate(table, &chosen, &scratch, parameters);
    if (status)
        return last_error_record(table, status);
    status = IN_CONTEXT(table, DRIVER(cuGraphExecNodeSetParams, executable, node, chosen));
    return give_back(status, parameters, chosen);
}

int bridge_cudaGraphConditionalHandleCreate(enum table table, uint64_t *handle, void *graph,
                                            unsigned default_value, unsigned flags)
{
    /* NVIDIA's runtime sets up no context here: with none, the call fails. */
    void *context = NULL;
    DRIVER(cuCtxGetCurrent, &context);
    return last_error_record(table, DRIVER(cuGraphConditionalHandleCreate, handle, graph, context,
                                           default_value, flags));
}
