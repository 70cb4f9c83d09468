/* Nodes that name an execution context. The first driver of 13 serves all of these. */
#include "green.h"

static cudaGraphNode_t add_to_new_graph(struct cudaGraphNodeParams *parameters)
{
    cudaGraphNode_t node = NULL;
    CHECK(cudaGraphCreate(&graph, 0));
    return BAD(cudaGraphAddNode(&node, graph, NULL, NULL, 0, parameters)) ? node : NULL;
}

SECTION(green_kernel_nodes)
{
    cudaExecutionContext_t small = new_green_context(16), large = new_green_context(32);
    struct cudaGraphNodeParams marks = marking_node(small);
    cudaKernel_t kernel = NULL;
    cudaFunction_t function = NULL;
    CHECK(cudaGetKernel(&kernel, marks.kernel.func) ||
          cudaGetFuncBySymbol(&function, marks.kernel.func));
    void *handles[] = {marks.kernel.func, kernel, function};
    for (int at = 0; at < 6; at++) {
        marks.kernel.func = handles[at % 3];
        marks.kernel.functionType = at < 3 ? at + 1 : 0;
        if (add_to_new_graph(&marks))
            SHOW(processors_used_by(instantiate(graph)));
    }
    marks.kernel.func = NULL;
    add_to_new_graph(&marks);

    marks = marking_node(small);
    cudaGraphNode_t node = add_to_new_graph(&marks);
    cudaGraphExec_t executable = instantiate(graph);
    marks.kernel.gridDim.x = 1;
    TRY(cudaGraphExecNodeSetParams(executable, node, &marks));
    SHOW(processors_used_by(executable));
    cudaExecutionContext_t others[] = {large, primary_context(), small, NULL};
    for (int at = 0; at < 4; at++) {
        marks = marking_node(others[at]);
        BAD(cudaGraphExecNodeSetParams(executable, node, &marks));
        SHOW(processors_used_by(executable));
        TRY(cudaGraphNodeSetParams(node, &marks));
        SHOW(processors_used_by(instantiate(graph)));
    }

    /* The first form of the parameters has no context. */
    struct cudaKernelNodeParams first_form = {0};
    marks = marking_node(small);
    node = add_to_new_graph(&marks);
    TRY(cudaGraphKernelNodeGetParams(node, &first_form));
    SHOW(first_form.func == kernel_mark_processor);
}

/* The driver refuses to move a copy to another context, which shows that it has the one given. */
static void add_run_and_move(struct cudaGraphNodeParams *parameters, cudaExecutionContext_t *field)
{
    cudaExecutionContext_t given = *field;
    cudaGraphNode_t node = add_to_new_graph(parameters);
    if (!node)
        return;
    cudaGraphExec_t executable = instantiate(graph);
    SHOW(run(executable));
    BAD(cudaGraphExecNodeSetParams(executable, node, parameters));
    *field = primary_context();
    BAD(cudaGraphExecNodeSetParams(executable, node, parameters));
    *field = given;
    BAD(cudaGraphNodeSetParams(node, parameters));
}

static void do_nothing(void *data)
{
    (void)data;
}

SECTION(green_other_nodes)
{
    static const unsigned nine = 9;
    cudaExecutionContext_t green = new_green_context(16);
    struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset,
                                       .memset = {values, 0, 7, 4, 1, 1, green}};
    add_run_and_move(&fill, &fill.memset.ctx);
    struct cudaGraphNodeParams copy = {cudaGraphNodeTypeMemcpy,
                                       .memcpy = {.ctx = green,
                                                  .copyParams = {.srcPtr = {(void *)&nine},
                                                                 .dstPtr = {values},
                                                                 .extent = {sizeof nine, 1, 1},
                                                                 .kind = cudaMemcpyDefault}}};
    add_run_and_move(&copy, &copy.memcpy.ctx);

    /* These fields came in 13.4, and an earlier driver must refuse them. */
    struct cudaGraphNodeParams host = {cudaGraphNodeTypeHost, .host = {do_nothing, .ctx = green}};
    add_run_and_move(&host, &host.host.ctx);
    struct cudaGraphNodeParams record = {cudaGraphNodeTypeEventRecord,
                                         .eventRecord = {new_event(), green}};
    add_run_and_move(&record, &record.eventRecord.ctx);
    struct cudaGraphNodeParams signal = {cudaGraphNodeTypeExtSemaphoreSignal,
                                         .extSemSignal.ctx = green};
    add_to_new_graph(&signal);
    host.host.ctx = NULL;
    cudaGraphNode_t node = add_to_new_graph(&host);
    cudaGraphExec_t executable = instantiate(graph);
    host.host.ctx = green;
    BAD(cudaGraphNodeSetParams(node, &host));
    BAD(cudaGraphExecNodeSetParams(executable, node, &host));
}

SECTION(green_conditions)
{
    cudaExecutionContext_t green = new_green_context(16);
    for (unsigned is_taken = 0; is_taken < 2; is_taken++) {
        struct cudaGraphNodeParams marks = marking_node(green),
                                   branch = {cudaGraphNodeTypeConditional,
                                             .conditional = {.size = 1, .ctx = green}};
        cudaGraphNode_t node = NULL;
        CHECK(cudaGraphCreate(&graph, 0));
        TRY(cudaGraphConditionalHandleCreate_v2(&branch.conditional.handle, graph, green, is_taken,
                                                cudaGraphCondAssignDefault));
        /* The node must be in the context of its handle. */
        branch.conditional.ctx = NULL;
        if (!BAD(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &branch))) {
            branch.conditional.ctx = green;
            if (!TRY(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &branch)))
                continue;
        }
        TRY(cudaGraphAddNode(&node, branch.conditional.phGraph_out[0], NULL, NULL, 0, &marks));
        SHOW(processors_used_by(instantiate(graph)));
    }
    cudaGraphConditionalHandle handle = 0;
    BAD(cudaGraphConditionalHandleCreate_v2(&handle, graph, NULL, 0, 0));
    BAD(cudaGraphConditionalHandleCreate_v2(NULL, graph, green, 0, 0));
    BAD(cudaGraphConditionalHandleCreate_v2(&handle, NULL, green, 0, 0));
    BAD(cudaGraphConditionalHandleCreate_v2(&handle, graph, green, 0, 8));
}
