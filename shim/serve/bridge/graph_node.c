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

bool bridge_knows_node(enum table table, int type)
{
    return type != NODE_DRIVER_ONLY &&
           type <= (table == TABLE_12 ? NODE_CONDITIONAL : NODE_COPY_BATCH);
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

/* The driver ignores the context of a node that has a function, so the node gets a kernel instead.
 * What is no host address is a handle already, and the kernel's field takes either kind. */
static int translate_kernel_in_context(enum table table, struct kernel_node *to,
                                       const struct node_parameters *given)
{
    void *handle = given->kernel.function;
    if (!handle)
        return STATUS_INVALID_FUNCTION;
    bridge_kernel_node(to, &given->kernel, NULL)->context = given->runtime_kernel.context;
    int unread = FUNCTION(table, cudaPeekAtLastError)();
    int status = RUNTIME(table, cudaGetKernel, (const void **)&to->library_kernel, handle);
    if (status != STATUS_INVALID_FUNCTION && status != STATUS_INVALID_HANDLE)
        return status;
    last_error_restore(table, unread);
    to->library_kernel = handle;
    return STATUS_SUCCESS;
}

/* The driver wants a context where the runtime lets a node leave it out, or in 12 has no field. */
static int default_to_current(enum table table, void **context)
{
    void *current = NULL;
    int status = bridge_context(table, &current);
    if (table == TABLE_12 || !*context)
        *context = current;
    return status;
}

/* Sets *chosen to `scratch`, or to `given` where the driver can read it, and write to it, as it is.
 */
static int translate(enum table table, struct node_parameters **chosen,
                     struct node_parameters *scratch, struct node_parameters *given)
{
    if (!given || !bridge_knows_node(table, given->type))
        return STATUS_INVALID_VALUE;
    *scratch = *given;
    *chosen = scratch;
    int status;
    switch (given->type) {
    case NODE_KERNEL:
        if (table != TABLE_12 && given->runtime_kernel.context)
            return translate_kernel_in_context(table, &scratch->kernel, given);
        status = bridge_function(table, given->kernel.function, &scratch->kernel.function);
        bridge_kernel_node(&scratch->kernel, &given->kernel, scratch->kernel.function);
        return status;
    case NODE_COPY:
        status = default_to_current(table, &scratch->copy.context);
        return status ? status : translate_copy(table, &scratch->copy.driver, &given->copy.runtime);
    case NODE_FILL:
        return default_to_current(table, &scratch->fill.context);
    case NODE_CONDITIONAL:
        return default_to_current(table, &scratch->conditional.context);
    case NODE_COPY_BATCH:
        return default_to_current(table, &scratch->copy_batch.context);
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

int bridge_cudaGraphConditionalHandleCreate_v2(enum table table, uint64_t *handle, void *graph,
                                               void *context, unsigned default_value,
                                               unsigned flags)
{
    /* NVIDIA's runtime sets up no context here: with none, the call fails. */
    if (!context)
        DRIVER(cuCtxGetCurrent, &context);
    return last_error_record(table, DRIVER(cuGraphConditionalHandleCreate, handle, graph, context,
                                           default_value, flags));
}

int bridge_cudaGraphConditionalHandleCreate(enum table table, uint64_t *handle, void *graph,
                                            unsigned default_value, unsigned flags)
{
    return bridge_cudaGraphConditionalHandleCreate_v2(table, handle, graph, NULL, default_value,
                                                      flags);
}
