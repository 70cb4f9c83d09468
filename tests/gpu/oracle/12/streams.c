#include "../oracle.h"

#include <unistd.h>

static void write_late(void *word)
{
    usleep(50000);
    *(unsigned *)word = 77;
}

SECTION(portable_batches)
{
    static unsigned pageable = 1;
    unsigned *pinned;
    CHECK(cudaMallocHost((void **)&pinned, sizeof *pinned));
    *pinned = 88;
    void *to[] = {values, values + 1}, *from[] = {&pageable, pinned};
    size_t sizes[] = {4, 4}, starts[] = {0, 1}, failed = 5;
    struct cudaMemcpyAttributes orders[] = {
        {.srcAccessOrder = cudaMemcpySrcAccessOrderStream},
        {.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall}};
    CHECK(cudaLaunchHostFunc(stream, write_late, &pageable));
    TRY(cudaMemcpyBatchAsync(to, from, sizes, 2, orders, starts, 2, &failed, stream));
    *pinned = 0;
    SHOW(value_at(values));
    SHOW(value_at(values + 1));
    BAD(cudaMemcpyBatchAsync(to, from, sizes, 2, orders, starts, 2, &failed, NULL));
    BAD(cudaMemcpyBatchAsync(to, from, sizes, 0, orders, starts, 2, &failed, stream));
    BAD(cudaMemcpyBatchAsync(to, from, sizes, 2, orders, starts + 1, 1, &failed, stream));
    BAD(cudaMemcpyBatchAsync(to, from, sizes, 2, &(struct cudaMemcpyAttributes){0}, starts, 1,
                             &failed, stream));
    BAD(cudaMemcpyBatchAsync(NULL, from, sizes, 2, orders, starts, 2, &failed, stream));
}

SECTION(portable_boxes)
{
    static unsigned host[4][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
    cudaArray_t array;
    size_t failed = 5;
    CHECK(cudaMallocArray(&array, &(struct cudaChannelFormatDesc){32, 0, 0, 0, 1}, 8, 8, 0));
    struct cudaMemcpy3DOperand in_array = {cudaMemcpyOperandTypeArray,
                                           .op.array = {array, {1, 2, 0}}};
    struct cudaMemcpy3DBatchOp in = {{cudaMemcpyOperandTypePointer, .op.ptr = {&host[0][1], 4}},
                                     in_array,
                                     {2, 3, 1},
                                     cudaMemcpySrcAccessOrderStream,
                                     0};
    struct cudaMemcpy3DBatchOp out = {in_array,
                                      {cudaMemcpyOperandTypePointer, .op.ptr = {values}},
                                      {2, 3, 1},
                                      cudaMemcpySrcAccessOrderStream,
                                      0};
    TRY(cudaMemcpy3DBatchAsync(1, &in, &failed, 0, stream));
    TRY(cudaMemcpy3DBatchAsync(1, &out, &failed, 0, stream));
    for (int at = 0; at < 7; at++)
        SHOW(value_at(values + at));
    BAD(cudaMemcpy3DBatchAsync(1, &out, &failed, 1, stream));
    BAD(cudaMemcpy3DBatchAsync(1, NULL, &failed, 0, stream));
    out.extent.depth = 0;
    BAD(cudaMemcpy3DBatchAsync(1, &out, &failed, 0, stream));
}

SECTION(streams_and_events)
{
    cudaEvent_t start = new_event(), end = new_event();
    float time = -1;
    int device = -1;
    BAD(cudaEventElapsedTime_v2(&time, start, end));
    CHECK(cudaEventRecord(start, stream));
    CHECK(cudaLaunchHostFunc(stream, write_late, &(unsigned){0}));
    CHECK(cudaEventRecord(end, stream));
    CHECK(cudaEventSynchronize(end));
    TRY(cudaEventElapsedTime_v2(&time, start, end));
    SHOW(time >= 50);
    BAD(cudaEventElapsedTime_v2(NULL, start, end));
    BAD(cudaEventElapsedTime_v2(&time, start, NULL));
    TRY(cudaStreamGetDevice(stream, &device));
    CHECK(cudaDeviceReset());
    TRY(cudaStreamGetDevice(NULL, &device));
    SHOW(device);
}

/* Without managed memory. */
SECTION(hints)
{
    struct cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, nowhere = {9, 0};
    keep_context(); /* 12.2 and 12.3 set none up */
    BAD(cudaMemAdvise_v2(values, 4, cudaMemAdviseSetPreferredLocation, device));
    BAD(cudaMemAdvise_v2(NULL, 4, 99, nowhere));
    BAD(cudaMemPrefetchAsync_v2(values, 4, device, 0, stream));
    BAD(cudaMemPrefetchAsync_v2(values, 4, nowhere, 1, NULL));
}

static void notified(cudaAsyncNotificationInfo_t *info, void *data,
                     cudaAsyncCallbackHandle_t handle)
{
    (void)info, (void)data, (void)handle;
}

SECTION(notifications)
{
    cudaAsyncCallbackHandle_t handle = NULL;
    TRY(cudaDeviceRegisterAsyncNotification(0, notified, NULL, &handle));
    BAD(cudaDeviceUnregisterAsyncNotification(NO_SUCH_DEVICE, handle));
    TRY(cudaDeviceUnregisterAsyncNotification(0, handle));
    BAD(cudaDeviceRegisterAsyncNotification(NO_SUCH_DEVICE, notified, NULL, &handle));
    BAD(cudaDeviceRegisterAsyncNotification(0, NULL, NULL, &handle));
}

SECTION(entry_points)
{
    void *address = NULL, *legacy = NULL;
    enum cudaDriverEntryPointQueryResult result = 9;
    TRY(cudaGetDriverEntryPointByVersion("cuStreamQuery", &legacy, 12000, cudaEnableLegacyStream,
                                         NULL));
    TRY(cudaGetDriverEntryPointByVersion("cuStreamQuery", &address, 12000, 0, &result));
    SHOW(10 * result + (address == legacy));
    TRY(cudaGetDriverEntryPointByVersion("cuFuncGetName", &address, 12000, 0, &result));
    SHOW(10 * result + (address == NULL));
    TRY(cudaGetDriverEntryPointByVersion("cuNothing", &address, 12000, 0, &result));
    SHOW(result);
    BAD(cudaGetDriverEntryPointByVersion("cuInit", &address, 13000, 0, &result));
    BAD(cudaGetDriverEntryPointByVersion("cuInit", &address, 99000, 0, &result));
    BAD(cudaGetDriverEntryPointByVersion("cuInit", &address, 12000, 8, &result));
}
