#include "../oracle.h"

static const dim3 one = {1, 1, 1};

SECTION(any_node)
{
    static unsigned host = 100;
    void *arguments[] = {&values, &(unsigned){3}};
    struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset,
                                       .memset = {values + 1, 0, 7, 4, 1, 1}};
    struct cudaGraphNodeParams copy = {cudaGraphNodeTypeMemcpy,
                                       .memcpy.copyParams = {.srcPtr = {values + 1, 4, 4, 1},
                                                             .dstPtr = {values, 4, 4, 1},
                                                             .extent = {4, 1, 1},
                                                             .kind = cudaMemcpyDeviceToDevice}};
    struct cudaGraphNodeParams add = {cudaGraphNodeTypeKernel,
                                      .kernel = {(void *)kernel_add, one, one, 0, arguments}};
    struct cudaGraphNodeParams record = {cudaGraphNodeTypeEventRecord,
                                         .eventRecord = {new_event()}};
    cudaGraphNode_t nodes[4], node;
    TRY(cudaGraphAddNode(&nodes[0], graph, NULL, 0, &fill));
    TRY(cudaGraphAddNode(&nodes[1], graph, &nodes[0], 1, &copy));
    TRY(cudaGraphAddNode_v2(&nodes[2], graph, &nodes[1], NULL, 1, &add));
    TRY(cudaGraphAddNode(&nodes[3], graph, &nodes[2], 1, &record));
    cudaGraphExec_t executable = instantiate(graph);
    SHOW(run(executable));
    fill.memset.value = 20;
    TRY(cudaGraphExecNodeSetParams(executable, nodes[0], &fill));
    TRY(cudaGraphExecNodeSetParams(executable, nodes[1], &copy));
    TRY(cudaGraphExecNodeSetParams(executable, nodes[2], &add));
    SHOW(run(executable));
    copy.memcpy.copyParams.srcPtr.ptr = &host;
    copy.memcpy.copyParams.kind = cudaMemcpyHostToDevice;
    TRY(cudaGraphNodeSetParams(nodes[1], &copy));
    SHOW(run(instantiate(graph)));

    BAD(cudaGraphNodeSetParams(nodes[0], &copy));
    BAD(cudaGraphExecNodeSetParams(executable, nodes[0], NULL));
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, NULL));
    BAD(cudaGraphAddNode(NULL, graph, NULL, 0, &fill));
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, &(struct cudaGraphNodeParams){.type = 12}));
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, &(struct cudaGraphNodeParams){.type = 99}));
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, &(struct cudaGraphNodeParams){0}));
    copy.memcpy.copyParams.kind = 9;
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, &copy));
    fill.reserved2 = 1;
    BAD(cudaGraphAddNode(&node, graph, NULL, 0, &fill));

    struct cudaGraphNodeParams allocation = {cudaGraphNodeTypeMemAlloc,
                                             .alloc = {{.allocType = cudaMemAllocationTypePinned,
                                                        .location = {cudaMemLocationTypeDevice, 0}},
                                                       .bytesize = 64}};
    TRY(cudaGraphAddNode(&node, graph, NULL, 0, &allocation));
    SHOW(allocation.alloc.dptr != NULL);
}

SECTION(conditional_nodes)
{
    struct cudaGraphNodeParams branch = {cudaGraphNodeTypeConditional,
                                         .conditional = {.type = cudaGraphCondTypeIf, .size = 1}};
    struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset, .memset = {values, 0, 8, 4, 1, 1}};
    cudaGraphNode_t node;
    keep_context();
    TRY(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, 1,
                                         cudaGraphCondAssignDefault));
    TRY(cudaGraphAddNode(&node, graph, NULL, 0, &branch));
    TRY(cudaGraphAddNode(&node, branch.conditional.phGraph_out[0], NULL, 0, &fill));
    SHOW(run(instantiate(graph)));
    keep_context();
    BAD(cudaGraphConditionalHandleCreate(&branch.conditional.handle, NULL, 0, 0));
    keep_context();
    BAD(cudaGraphConditionalHandleCreate(&branch.conditional.handle, graph, 0, 64));
}

SECTION(edges)
{
    struct cudaKernelNodeParams empty = {(void *)kernel_empty, one, one, 0, NULL, NULL};
    cudaGraphNode_t from, to, found[2];
    cudaGraphEdgeData edge = {.from_port = cudaGraphKernelNodePortLaunchCompletion}, seen = {0};
    size_t count = 1;
    CHECK(cudaGraphAddKernelNode(&from, graph, NULL, 0, &empty));
    CHECK(cudaGraphAddKernelNode(&to, graph, NULL, 0, &empty));
    TRY(cudaGraphAddDependencies_v2(graph, &from, &to, &edge, 1));
    TRY(cudaGraphGetEdges_v2(graph, &found[0], &found[1], &seen, &count));
    SHOW(seen.from_port + (found[0] == from) + (found[1] == to));
    TRY(cudaGraphNodeGetDependencies_v2(to, found, &seen, &count));
    SHOW(found[0] == from);
    TRY(cudaGraphNodeGetDependentNodes_v2(from, found, &seen, &count));
    SHOW(found[0] == to);
    BAD(cudaGraphGetEdges_v2(graph, &found[0], &found[1], NULL, &count));
    BAD(cudaGraphAddDependencies_v2(graph, &from, &to, &edge, 1));
    BAD(cudaGraphNodeGetDependencies_v2(to, found, &seen, NULL));
    BAD(cudaGraphNodeGetDependentNodes_v2(NULL, found, &seen, &count));
    TRY(cudaGraphRemoveDependencies_v2(graph, &from, &to, &edge, 1));
    BAD(cudaGraphRemoveDependencies_v2(graph, &from, &to, &edge, 1));
}

SECTION(capture)
{
    cudaGraphNode_t first = add_empty_node(graph), second = add_empty_node(graph);
    enum cudaStreamCaptureStatus status = 9;
    const cudaGraphNode_t *leaves = NULL;
    const cudaGraphEdgeData *edges = NULL;
    size_t count = 0;
    BAD(cudaStreamBeginCaptureToGraph(stream, NULL, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
    BAD(cudaStreamUpdateCaptureDependencies_v2(stream, &second, NULL, 1, 0));
    TRY(cudaStreamBeginCaptureToGraph(stream, graph, &first, NULL, 1, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamUpdateCaptureDependencies_v2(stream, &second, NULL, 1, 0));
    TRY(cudaStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, &leaves, &edges, &count));
    SHOW(10 * count + status);
    BAD(cudaStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, NULL, &edges, NULL));
    CHECK(cudaMemsetAsync(values, 1, 4, stream));
    SHOW(end_capture(stream));
    BAD(cudaStreamBeginCaptureToGraph(NULL, graph, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
    SHOW(end_capture(cudaStreamPerThread));
}
