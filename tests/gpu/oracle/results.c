/* What bridges make, given to the functions that every release has. */
#include "oracle.h"

static void show_types(cudaGraph_t of)
{
    cudaGraphNode_t nodes[16];
    size_t count = 16;
    CHECK(cudaGraphGetNodes(of, nodes, &count));
    for (size_t at = 0; at < count; at++) {
        enum cudaGraphNodeType type = 99;
        BAD(cudaGraphNodeGetType(nodes[at], &type));
        SHOW(type);
    }
}

static void *add_allocation(cudaGraphNode_t *node)
{
    struct cudaMemAllocNodeParams request = {
        {.allocType = cudaMemAllocationTypePinned, .location.type = cudaMemLocationTypeDevice},
        .bytesize = 4096};
    CHECK(cudaGraphAddMemAllocNode(node, graph, NULL, 0, &request));
    return request.dptr;
}

SECTION(node_types)
{
    cudaGraphNode_t node;
    cudaGraph_t clone;
    add_empty_node(graph);
    CHECK(cudaGraphAddEventRecordNode(&node, graph, NULL, 0, new_event()));
    CHECK(cudaGraphAddEventWaitNode(&node, graph, NULL, 0, new_event()));
    TRY(cudaGraphClone(&clone, graph));
    TRY(cudaGraphNodeFindInClone(&node, node, clone));
    TRY(cudaGraphDestroyNode(node));
    void *memory = add_allocation(&node);
    CHECK(cudaGraphAddMemFreeNode(&node, graph, &node, 1, memory));
    CUstreamBatchMemOpParams write = {
        .writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, (CUdeviceptr)values}};
    CUDA_BATCH_MEM_OP_NODE_PARAMS batch = {.count = 1, .paramArray = &write};
    CHECK(cuCtxGetCurrent(&batch.ctx) || cuGraphAddBatchMemOpNode(&node, graph, NULL, 0, &batch));
#if CUDART_VERSION >= 12000
    CUgraphNodeParams branch = {CU_GRAPH_NODE_TYPE_CONDITIONAL,
                                .conditional = {.size = 1, .ctx = batch.ctx}};
    CHECK(cuGraphConditionalHandleCreate(&branch.conditional.handle, graph, batch.ctx, 0, 0));
#if CUDART_VERSION < 13000
    CHECK(cuGraphAddNode(&node, graph, NULL, 0, &branch));
#else
    CHECK(cuGraphAddNode(&node, graph, NULL, NULL, 0, &branch));
#endif
#endif
    show_types(graph);
    BAD(cudaGraphNodeGetType(NULL, &(enum cudaGraphNodeType){0}));
    BAD(cudaGraphNodeGetType(node, NULL));
}

SECTION(external_waits)
{
    cudaEvent_t event = new_event();
    BAD(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    BAD(cudaStreamWaitEvent(stream, event, 2));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
    CHECK(cudaStreamEndCapture(stream, &graph));
    show_types(graph);
    CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    BAD(cudaStreamWaitEvent(NULL, event, cudaEventWaitExternal));
    SHOW(end_capture(cudaStreamPerThread));
}

static void use_in_nodes(char *memory, cudaGraphNode_t *after)
{
    struct cudaMemsetParams fill = {memory, 0, 5, 4, 2, 1}, found = {0};
    struct cudaMemcpy3DParms copy = {.srcPtr = {memory, 4, 4, 1},
                                     .dstPtr = {values, 4, 4, 1},
                                     .extent = {4, 1, 1},
                                     .kind = cudaMemcpyDefault};
    cudaGraphNode_t filler, copier;
    if (!TRY(cudaGraphAddMemsetNode(&filler, graph, after, after != NULL, &fill)))
        return;
    fill.value++;
    TRY(cudaGraphMemsetNodeSetParams(filler, &fill));
    TRY(cudaGraphMemsetNodeGetParams(filler, &found));
    SHOW(found.value + (found.dst == memory));
    TRY(cudaGraphAddMemcpyNode(&copier, graph, &filler, 1, &copy));
    TRY(cudaGraphMemcpyNodeSetParams(copier, &copy));
    cudaGraphExec_t executable = instantiate(graph);
    fill.value++;
    TRY(cudaGraphExecMemsetNodeSetParams(executable, filler, &fill));
    TRY(cudaGraphExecMemcpyNodeSetParams(executable, copier, &copy));
    SHOW(run(executable));
    BAD(cudaGraphExecMemcpyNodeSetParams1D(executable, copier, values, memory + 4, 4,
                                           cudaMemcpyDeviceToDevice));
    fill.elementSize = 3;
    BAD(cudaGraphAddMemsetNode(&filler, graph, NULL, 0, &fill));
}

static void use_in_calls(char *memory)
{
    struct cudaPointerAttributes found = {0};
    unsigned host = 0;
    TRY(cudaPointerGetAttributes(&found, memory));
    SHOW(100 * found.type + 10 * found.device + (found.devicePointer == memory));
    TRY(cudaMemset(memory, 1, 512));
    TRY(cudaMemset2DAsync(memory, 64, 2, 2, 2, NULL));
    TRY(cudaMemset3D((struct cudaPitchedPtr){memory, 64, 64, 2}, 3, (struct cudaExtent){1, 2, 2}));
    TRY(cudaMemcpyPeer(values, 0, memory, 0, 4));
    TRY(cudaMemcpyToSymbol(device_table, memory, 4, 0, cudaMemcpyDefault));
    TRY(cudaMemcpy2D(&host, 4, memory, 64, 4, 1, cudaMemcpyDeviceToHost));
    SHOW(host);
    struct cudaResourceDesc resource = {cudaResourceTypeLinear, .res.linear = {memory, {32}, 512}};
    TRY(cudaCreateTextureObject(&(cudaTextureObject_t){0}, &resource, &(struct cudaTextureDesc){0},
                                NULL));
    BAD(cudaIpcGetMemHandle(&(cudaIpcMemHandle_t){0}, memory));
    TRY(cudaFree(memory));
}

SECTION(memory_of_a_pool)
{
    void *memory;
    CHECK(cudaMallocAsync(&memory, 4096, stream) || cudaStreamSynchronize(stream));
    use_in_nodes(memory, NULL);
    use_in_calls(memory);
}

SECTION(memory_of_a_graph)
{
    cudaGraphNode_t node;
    void *memory = add_allocation(&node);
    struct cudaPointerAttributes found = {0};
    BAD(cudaPointerGetAttributes(&found, memory));
    SHOW(100 * found.type + 10 * found.device + (found.devicePointer == memory));
    use_in_nodes(memory, &node);
    CHECK(cudaGraphCreate(&graph, 0));
    memory = add_allocation(&node);
    run(instantiate(graph));
    use_in_calls(memory);
    struct cudaMemsetParams nowhere = {&node, 0, 5, 4, 2, 1};
    BAD(cudaGraphAddMemsetNode(&node, graph, NULL, 0, &nowhere));
}

static void update(cudaGraphExec_t executable, cudaGraph_t with)
{
#if CUDART_VERSION < 12000
    enum cudaGraphExecUpdateResult result = 99;
    cudaGraphNode_t culprit = NULL;
    BAD(cudaGraphExecUpdate(executable, with, &culprit, &result));
    SHOW(10 * result + (culprit != NULL));
#else
    cudaGraphExecUpdateResultInfo info = {99};
    BAD(cudaGraphExecUpdate(executable, with, &info));
    SHOW(10 * info.result + (info.errorNode != NULL));
#endif
}

SECTION(graph_updates)
{
    cudaGraph_t other;
    cudaGraphExec_t executable;
    add_kernel_node(graph, kernel_add);
    TRY(cudaGraphInstantiateWithFlags(&executable, graph, cudaGraphInstantiateFlagUseNodePriority));
    CHECK(cudaGraphCreate(&other, 0));
    cudaGraphNode_t node = add_kernel_node(other, kernel_cluster_size);
    update(executable, other);
    CHECK(cuGraphKernelNodeSetAttribute(node, CU_KERNEL_NODE_ATTRIBUTE_PRIORITY,
                                        &(CUkernelNodeAttrValue){.priority = -2}));
    update(executable, other);
    CHECK(cuGraphKernelNodeSetAttribute(node, CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE,
                                        &(CUkernelNodeAttrValue){.cooperative = 1}));
    update(executable, other);
    add_empty_node(other);
    update(executable, other);
    update(NULL, other);
}

SECTION(drawings)
{
    char path[64];
    FILE *file = tmpfile();
    CHECK(!file);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    add_kernel_node(graph, kernel_empty);
    cudaGraphNode_t node;
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, values, values + 1, 4,
                                   cudaMemcpyDeviceToDevice));
    add_allocation(&node);
    TRY(cudaGraphDebugDotPrint(graph, path, cudaGraphDebugDotFlagsVerbose));
    /* Words with digits are addresses and serial numbers. */
    for (char word[256];
         fscanf(file, "%*[^A-Za-z0-9]") != EOF && fscanf(file, "%255[A-Za-z0-9]", word) == 1;)
        if (!strpbrk(word, "0123456789"))
            printf("%s ", word);
    for (unsigned bit = 14; bit < 18; bit++)
        BAD(cudaGraphDebugDotPrint(graph, path, 1U << bit));
}

SECTION(later_entry_points)
{
    static const char *const names[] = {
        "cuMemPoolCreate",  "cuLaunchKernelEx",   "cuCtxCreate",  "cuStreamGetCaptureInfo",
        "cuGreenCtxCreate", "cuMemcpyBatchAsync", "cuGraphGetId", "cuNothing"};
    /* The reference could look nothing up. */
    if (driver_version() >= 13000 && driver_version() < CUDART_VERSION)
        return;
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        void *address = NULL;
        puts(names[at]);
#if CUDART_VERSION < 12000
        BAD(cudaGetDriverEntryPoint(names[at], &address, 0));
#else
        enum cudaDriverEntryPointQueryResult result = 9;
        BAD(cudaGetDriverEntryPoint(names[at], &address, 0, &result));
        SHOW(result);
#endif
        SHOW(address != NULL);
    }
}
