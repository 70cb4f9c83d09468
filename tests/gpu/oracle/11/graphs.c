#include "../oracle.h"

#include <stdatomic.h>
#include <unistd.h>

static cudaGraphNode_t add_fill(cudaGraph_t to, unsigned value)
{
    cudaGraphNode_t node;
    struct cudaMemsetParams fill = {values, 0, value, sizeof value, 1, 1};
    CHECK(cudaGraphAddMemsetNode(&node, to, NULL, 0, &fill));
    return node;
}

SECTION(portable_instantiation)
{
    cudaGraphExec_t executable;
    add_fill(graph, 5);
    TRY(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    SHOW(run(executable));
    BAD(cudaGraphInstantiateWithFlags(&executable, NULL, 0));
    BAD(cudaGraphInstantiateWithFlags(NULL, graph, 0));
}

SECTION(executable_graphs)
{
    cudaGraphExec_t executable;
    cudaGraph_t child, other;
    cudaGraphNode_t holder, fill = add_fill(graph, 5);
    unsigned is_enabled = 9;
    TRY(cudaGraphInstantiateWithFlags(&executable, graph,
                                      cudaGraphInstantiateFlagAutoFreeOnLaunch));
    BAD(cudaGraphInstantiateWithFlags(&(cudaGraphExec_t){0}, graph, 1ULL << 40));
    TRY(cudaGraphUpload(executable, NULL));
    BAD(cudaGraphUpload(NULL, stream));
    TRY(cudaGraphNodeSetEnabled(executable, fill, 0));
    TRY(cudaGraphNodeGetEnabled(executable, fill, &is_enabled));
    SHOW(is_enabled + run(executable));
    BAD(cudaGraphNodeSetEnabled(executable, NULL, 0));
    BAD(cudaGraphNodeGetEnabled(executable, fill, NULL));
    TRY(cudaGraphDebugDotPrint(graph, "/dev/null", cudaGraphDebugDotFlagsVerbose));
    BAD(cudaGraphDebugDotPrint(graph, "/no/such/directory", 0));
    BAD(cudaGraphDebugDotPrint(graph, NULL, 0));

    CHECK(cudaGraphCreate(&child, 0) || cudaGraphCreate(&other, 0));
    add_fill(child, 6);
    add_fill(other, 7);
    CHECK(cudaGraphAddChildGraphNode(&holder, graph, &fill, 1, child));
    executable = instantiate(graph);
    TRY(cudaGraphExecChildGraphNodeSetParams(executable, holder, other));
    SHOW(run(executable));
    BAD(cudaGraphExecChildGraphNodeSetParams(executable, fill, other));
}

SECTION(event_nodes)
{
    cudaEvent_t first = new_event(), second = new_event(), found = NULL;
    cudaGraphNode_t record, wait;
    TRY(cudaEventRecordWithFlags(first, NULL, cudaEventRecordDefault));
    BAD(cudaEventRecordWithFlags(first, stream, cudaEventRecordExternal));
    BAD(cudaEventRecordWithFlags(first, stream, 64));
    BAD(cudaEventRecordWithFlags(NULL, stream, 0));
    TRY(cudaGraphAddEventRecordNode(&record, graph, NULL, 0, first));
    TRY(cudaGraphAddEventWaitNode(&wait, graph, &record, 1, first));
    TRY(cudaGraphEventRecordNodeSetEvent(record, second));
    TRY(cudaGraphEventRecordNodeGetEvent(record, &found));
    SHOW(found == second);
    TRY(cudaGraphEventWaitNodeGetEvent(wait, &found));
    SHOW(found == first);
    TRY(cudaGraphEventWaitNodeSetEvent(wait, second));
    cudaGraphExec_t executable = instantiate(graph);
    TRY(cudaGraphExecEventRecordNodeSetEvent(executable, record, first));
    TRY(cudaGraphExecEventWaitNodeSetEvent(executable, wait, first));
    SHOW(run(executable));
    BAD(cudaGraphAddEventRecordNode(&record, graph, NULL, 0, NULL));
    BAD(cudaGraphAddEventWaitNode(&wait, graph, NULL, 1, first));
    BAD(cudaGraphEventRecordNodeGetEvent(wait, &found));
    BAD(cudaGraphEventWaitNodeGetEvent(wait, NULL));
    BAD(cudaGraphEventRecordNodeSetEvent(wait, first));
    BAD(cudaGraphEventWaitNodeSetEvent(wait, NULL));
    BAD(cudaGraphExecEventRecordNodeSetEvent(executable, wait, first));
    BAD(cudaGraphExecEventWaitNodeSetEvent(NULL, wait, first));
}

SECTION(copy_nodes)
{
    static unsigned host[4] = {11, 22, 33, 44};
    const void *table = device_table;
    cudaGraphNode_t in, across, out, node;
    TRY(cudaGraphAddMemcpyNodeToSymbol(&in, graph, NULL, 0, table, host, 8, 4,
                                       cudaMemcpyHostToDevice));
    TRY(cudaGraphAddMemcpyNodeFromSymbol(&across, graph, &in, 1, values + 1, table, 4, 4,
                                         cudaMemcpyDefault));
    TRY(cudaGraphAddMemcpyNode1D(&out, graph, &across, 1, values, values + 1, 4,
                                 cudaMemcpyDeviceToDevice));
    SHOW(run(instantiate(graph)));
    struct cudaMemcpy3DParms copy;
    CHECK(cudaGraphMemcpyNodeGetParams(out, &copy));
    SHOW(copy.extent.width + 100 * copy.srcPtr.pitch + 10000L * copy.kind);

    TRY(cudaGraphMemcpyNodeSetParamsToSymbol(in, table, host + 1, 12, 0, cudaMemcpyHostToDevice));
    TRY(cudaGraphMemcpyNodeSetParamsFromSymbol(across, values + 2, table, 4, 4, cudaMemcpyDefault));
    TRY(cudaGraphMemcpyNodeSetParams1D(out, values, values + 2, 4, cudaMemcpyDeviceToDevice));
    cudaGraphExec_t graph_run = instantiate(graph);
    SHOW(run(graph_run));
    TRY(cudaGraphExecMemcpyNodeSetParamsToSymbol(graph_run, in, table, host, 16, 0,
                                                 cudaMemcpyHostToDevice));
    TRY(cudaGraphExecMemcpyNodeSetParamsFromSymbol(graph_run, across, values + 3, table, 4, 12,
                                                   cudaMemcpyDefault));
    TRY(cudaGraphExecMemcpyNodeSetParams1D(graph_run, out, values, values + 3, 4,
                                           cudaMemcpyDeviceToDevice));
    SHOW(run(graph_run));

    void *large;
    size_t beyond_any_pitch = (size_t)3 << 30;
    CHECK(cudaMalloc(&large, beyond_any_pitch + 4));
    BAD(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, large, large, beyond_any_pitch,
                                 cudaMemcpyDefault));
    CHECK(cudaFree(large));
    BAD(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, values, host, 0, cudaMemcpyDefault));
    BAD(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, values, host, 4, 9));
    BAD(cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, NULL, host, 4, cudaMemcpyHostToDevice));
    BAD(cudaGraphAddMemcpyNodeToSymbol(&node, graph, NULL, 0, host, host, 4, 0, cudaMemcpyDefault));
    BAD(cudaGraphAddMemcpyNodeToSymbol(&node, graph, NULL, 0, NULL, host, 4, 0, cudaMemcpyDefault));
    BAD(cudaGraphAddMemcpyNodeToSymbol(&node, graph, NULL, 0, table, host, 8, 12,
                                       cudaMemcpyDefault));
    BAD(cudaGraphAddMemcpyNodeToSymbol(&node, graph, NULL, 0, table, host, 4, 0,
                                       cudaMemcpyDeviceToHost));
    BAD(cudaGraphAddMemcpyNodeFromSymbol(&node, graph, NULL, 0, host, table, 4, -1,
                                         cudaMemcpyDefault));
    BAD(cudaGraphMemcpyNodeSetParamsFromSymbol(across, host, table, 4, 0, cudaMemcpyHostToHost));
    BAD(cudaGraphMemcpyNodeSetParams1D(NULL, values, host, 4, cudaMemcpyDefault));
    BAD(cudaGraphExecMemcpyNodeSetParams1D(graph_run, out, values, host, 4,
                                           cudaMemcpyHostToDevice));
}

SECTION(memory_nodes)
{
    struct cudaMemAllocNodeParams request = {
        {.allocType = cudaMemAllocationTypePinned, .location = {cudaMemLocationTypeDevice, 0}},
        .bytesize = 4096};
    struct cudaMemAllocNodeParams found = {0};
    cudaGraphNode_t allocation, release;
    void *freed = NULL;
    uint64_t bytes = 0;
    TRY(cudaGraphAddMemAllocNode(&allocation, graph, NULL, 0, &request));
    TRY(cudaGraphAddMemFreeNode(&release, graph, &allocation, 1, request.dptr));
    TRY(cudaGraphMemAllocNodeGetParams(allocation, &found));
    TRY(cudaGraphMemFreeNodeGetParams(release, &freed));
    SHOW(found.bytesize + (freed && freed == found.dptr));
    run(instantiate(graph));
    TRY(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &bytes));
    SHOW(bytes);
    TRY(cudaDeviceGraphMemTrim(0));
    TRY(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &(uint64_t){0}));
    BAD(cudaGraphAddMemAllocNode(&allocation, graph, NULL, 0, NULL));
    BAD(cudaGraphAddMemFreeNode(&release, graph, NULL, 0, values));
    BAD(cudaGraphMemAllocNodeGetParams(release, &found));
    BAD(cudaGraphMemAllocNodeGetParams(allocation, NULL));
    BAD(cudaGraphMemFreeNodeGetParams(release, NULL));
    BAD(cudaDeviceGetGraphMemAttribute(NO_SUCH_DEVICE, cudaGraphMemAttrUsedMemHigh, &bytes));
    BAD(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &bytes));
    BAD(cudaDeviceGraphMemTrim(NO_SUCH_DEVICE));
}

SECTION(capture)
{
    enum cudaStreamCaptureStatus status = 9;
    const cudaGraphNode_t *leaves = NULL;
    size_t count = 0;
    cudaGraph_t captured = NULL;
    TRY(cudaStreamGetCaptureInfo_v2(NULL, &status, NULL, NULL, NULL, NULL));
    SHOW(status);
    BAD(cudaStreamGetCaptureInfo_v2(stream, NULL, NULL, NULL, NULL, NULL));
    BAD(cudaStreamUpdateCaptureDependencies(stream, NULL, 0, 0));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    TRY(cudaEventRecordWithFlags(new_event(), stream, cudaEventRecordExternal));
    TRY(cudaStreamGetCaptureInfo_v2(stream, &status, NULL, &captured, &leaves, &count));
    cudaGraphNode_t added = add_empty_node(captured);
    TRY(cudaStreamUpdateCaptureDependencies(stream, &added, 1, cudaStreamAddCaptureDependencies));
    TRY(cudaStreamGetCaptureInfo_v2(stream, &status, NULL, NULL, &leaves, &count));
    SHOW(10 * count + status);
    BAD(cudaStreamUpdateCaptureDependencies(stream, &added, 1, 7));
    SHOW(end_capture(stream));
}

static void note_destruction(void *flag)
{
    *(atomic_int *)flag = 1;
}

SECTION(user_objects)
{
    static atomic_int is_destroyed;
    cudaUserObject_t object;
    TRY(cudaUserObjectCreate(&object, &is_destroyed, note_destruction, 1,
                             cudaUserObjectNoDestructorSync));
    BAD(cudaUserObjectCreate(&(cudaUserObject_t){0}, NULL, note_destruction, 1, 0));
    BAD(cudaUserObjectCreate(&(cudaUserObject_t){0}, NULL, NULL, 1,
                             cudaUserObjectNoDestructorSync));
    TRY(cudaUserObjectRetain(object, 2));
    TRY(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    BAD(cudaUserObjectRetain(object, 0));
    BAD(cudaUserObjectRelease(NULL, 1));
    BAD(cudaGraphRetainUserObject(graph, object, 1, 8));
    BAD(cudaGraphReleaseUserObject(NULL, object, 1));
    TRY(cudaUserObjectRelease(object, 2));
    SHOW(is_destroyed);
    TRY(cudaGraphReleaseUserObject(graph, object, 1));
    for (int waits = 0; waits < 10000 && !is_destroyed; waits++)
        usleep(1000);
    SHOW(is_destroyed);
}

/* A real semaphore needs a graphics API. */
SECTION(external_semaphores)
{
    struct cudaExternalSemaphoreSignalNodeParams signals = {0};
    struct cudaExternalSemaphoreWaitNodeParams waits = {0};
    cudaGraphNode_t node = add_empty_node(graph);
    cudaGraphExec_t executable = instantiate(graph);
    BAD(cudaGraphAddExternalSemaphoresSignalNode(&(cudaGraphNode_t){0}, graph, NULL, 0, &signals));
    BAD(cudaGraphAddExternalSemaphoresWaitNode(&(cudaGraphNode_t){0}, graph, NULL, 0, &waits));
    BAD(cudaGraphExternalSemaphoresSignalNodeGetParams(node, &signals));
    BAD(cudaGraphExternalSemaphoresSignalNodeSetParams(node, &signals));
    BAD(cudaGraphExternalSemaphoresWaitNodeGetParams(node, &waits));
    BAD(cudaGraphExternalSemaphoresWaitNodeSetParams(node, &waits));
    BAD(cudaGraphExecExternalSemaphoresSignalNodeSetParams(executable, node, &signals));
    BAD(cudaGraphExecExternalSemaphoresWaitNodeSetParams(executable, node, &waits));
    BAD(cudaSignalExternalSemaphoresAsync(NULL, NULL, 0, stream));
    BAD(cudaWaitExternalSemaphoresAsync(NULL, NULL, 0, stream));
}
