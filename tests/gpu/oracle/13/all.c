/* The newest driver in tests/packages.list serves all of these. */
#include "../oracle.h"

SECTION(identifiers)
{
    cudaGraphNode_t node = add_empty_node(graph);
    cudaGraph_t owner = NULL;
    unsigned id = 99;
    unsigned long long tools_id = 0;
    size_t count = 0;
    TRY(cudaGraphGetId(graph, &id));
    SHOW(id);
    cudaGraphExec_t executable = instantiate(graph);
    TRY(cudaGraphExecGetId(executable, &id));
    SHOW(id);
    TRY(cudaGraphNodeGetLocalId(node, &id));
    TRY(cudaGraphNodeGetToolsId(node, &tools_id));
    TRY(cudaGraphNodeGetContainingGraph(node, &owner));
    SHOW(id + tools_id + (owner == graph));
    TRY(cudaFuncGetParamCount(kernel_hold, &count));
    SHOW(count);
    cudaKernel_t kernel;
    CHECK(cudaGetKernel(&kernel, kernel_add));
    TRY(cudaFuncGetParamCount(kernel, &count));
    SHOW(count);
    BAD(cudaGraphGetId(NULL, &id));
    BAD(cudaGraphExecGetId(NULL, &id));
    BAD(cudaGraphNodeGetLocalId(node, NULL));
    BAD(cudaGraphNodeGetToolsId(NULL, &tools_id));
    BAD(cudaGraphNodeGetContainingGraph(node, NULL));
    BAD(cudaFuncGetParamCount(NULL, &count));
    BAD(cudaFuncGetParamCount(kernel_add, NULL));
}

SECTION(resources)
{
    cudaDevResource whole = {0}, parts[2] = {0}, rest = {0};
    cudaDevSmResourceGroupParams group = {.smCount = 8};
    unsigned count = 2;
    TRY(cudaDeviceGetDevResource(0, &whole, cudaDevResourceTypeSm));
    SHOW(whole.sm.smCount);
    TRY(cudaDevSmResourceSplitByCount(parts, &count, &whole, &rest, 0, 8));
    SHOW(1000 * count * parts[1].sm.smCount + rest.sm.smCount);
    TRY(cudaDevSmResourceSplit(parts, 1, &whole, &rest, 0, &group));
    SHOW(1000 * parts[0].sm.smCount + rest.sm.smCount);
    TRY(cudaStreamGetDevResource(stream, &rest, cudaDevResourceTypeSm));
    SHOW(rest.sm.smCount);
    BAD(cudaDeviceGetDevResource(NO_SUCH_DEVICE, &rest, cudaDevResourceTypeSm));
    BAD(cudaDeviceGetDevResource(0, &rest, 7));
    BAD(cudaStreamGetDevResource(NULL, NULL, cudaDevResourceTypeSm));
    BAD(cudaDevSmResourceSplitByCount(parts, &count, &whole, &rest, 0, 100000));
    BAD(cudaDevSmResourceSplit(parts, 1, NULL, &rest, 0, &group));
}

static void set_to_9(void *word)
{
    *(unsigned *)word = 9;
}

SECTION(streams)
{
    static unsigned host;
    struct cudaMemcpyAttributes in_order = {.srcAccessOrder = cudaMemcpySrcAccessOrderStream};
    struct cudaMemcpy3DBatchOp box = {{cudaMemcpyOperandTypePointer, .op.ptr = {values}},
                                      {cudaMemcpyOperandTypePointer, .op.ptr = {values + 1}},
                                      {4, 1, 1},
                                      cudaMemcpySrcAccessOrderStream,
                                      0};
    TRY(cudaLaunchHostFunc_v2(stream, set_to_9, &host, 0));
    TRY(cudaMemcpyWithAttributesAsync(values, &host, 4, &in_order, stream));
    TRY(cudaMemcpy3DWithAttributesAsync(&box, 0, stream));
    SHOW(value_at(values + 1));
    BAD(cudaLaunchHostFunc_v2(NULL, NULL, NULL, 0));
    BAD(cudaLaunchHostFunc_v2(stream, set_to_9, &host, 9));
    BAD(cudaMemcpyWithAttributesAsync(values, &host, 4, &in_order, NULL));
    BAD(cudaMemcpyWithAttributesAsync(values, &host, 4, NULL, stream));
    BAD(cudaMemcpy3DWithAttributesAsync(&box, 1, stream));
}
