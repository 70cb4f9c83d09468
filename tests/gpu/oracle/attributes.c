/* Attributes by number, in every major: what the call gives, and what the driver stored. */
#include "oracle.h"

enum { LAST_LAUNCH_ATTRIBUTE = CUDART_VERSION < 12000 ? 8 : CUDART_VERSION < 13000 ? 14 : 18 };

static void *arguments[] = {&values};

SECTION(function_attributes)
{
    static const int settings[][2] = {{9, 50}, {10, 1}, {11, 2}, {12, 1}, {13, 1},
                                      {14, 1}, {15, 1}, {15, 3}, {16, 1}, {17, 1}};
    CUfunction function;
    CHECK(cudaGetFuncBySymbol(&function, kernel_adjustable));
    for (size_t at = 0; at < sizeof settings / sizeof *settings; at++) {
        int stored[10] = {0};
        SHOW(settings[at][0]);
        BAD(cudaFuncSetAttribute(kernel_adjustable, settings[at][0], settings[at][1]));
        for (int attribute = 8; attribute < 18; attribute++)
            cuFuncGetAttribute(&stored[attribute - 8], attribute, function);
        DUMP(stored);
    }
    struct cudaFuncAttributes attributes;
    memset(&attributes, 0xee, sizeof attributes);
    TRY(cudaFuncGetAttributes(&attributes, kernel_adjustable));
#if CUDART_VERSION >= 13000
    /* NVIDIA's runtime leaves another field's value here if the driver lacks this one. */
    if (driver_version() < 13040)
        attributes.sharedMemoryMode = 0;
#endif
    DUMP(attributes);
    BAD(cudaFuncSetAttribute(NULL, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    TRY(cudaLaunchKernel(kernel_adjustable, (dim3){4, 1, 1}, (dim3){1, 1, 1}, arguments, 0,
                         stream));
    SHOW(value_at(values));
    BAD(cudaLaunchKernel(kernel_adjustable, (dim3){3, 1, 1}, (dim3){1, 1, 1}, arguments, 0,
                         stream));
}

/* A value that is valid, and not the default. */
static cudaLaunchAttributeValue value_for(int id)
{
    static const int words[][3] = {
        [2] = {1},   [3] = {2},     [4] = {2, 1, 1}, [5] = {1},        [6] = {1},
        [8] = {-2},  [9] = {0x101}, [10] = {1},      [11] = {4, 1, 1}, [13] = {1},
        [14] = {50}, [16] = {1},    [17] = {2},      [18] = {2}};
    cudaEvent_t event;
    cudaLaunchAttributeValue value = {0};
    memcpy(&value, words[id], sizeof *words);
    if (id == 7 || id == 12) {
        CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        value.programmaticEvent.event = event;
    }
    return value;
}

/* Handles differ from run to run. */
static void show_value(const char *name, int id, void *value)
{
    uintptr_t *handle = (uintptr_t *)value + (id == 13);
    if (id == 7 || id == 12 || id == 13)
        *handle = *handle == 0xeeeeeeeeeeeeeeee ? 2 : *handle != 0;
    dump(name, value, 24);
}

static void show_node_attribute(cudaGraphNode_t node, int id)
{
    CUkernelNodeAttrValue stored = {0};
    SHOW(cuGraphKernelNodeGetAttribute(node, id, &stored));
    show_value("stored", id, &stored);
}

SECTION(node_attributes)
{
    for (int id = 2; id <= LAST_LAUNCH_ATTRIBUTE; id++) {
        cudaGraphNode_t node = add_kernel_node(graph, kernel_cluster_size);
        cudaLaunchAttributeValue value = value_for(id), found;
        memset(&found, 0xee, sizeof found);
        SHOW(id);
        BAD(cudaGraphKernelNodeSetAttribute(node, id, &value));
        show_value("given", id, &value);
        show_node_attribute(node, id);
        BAD(cudaGraphKernelNodeGetAttribute(node, id, &found));
        show_value("found", id, &found);
        BAD(cudaGraphKernelNodeSetAttribute(NULL, id, &value));
    }
}

SECTION(stream_attributes)
{
    for (int id = 2; id <= LAST_LAUNCH_ATTRIBUTE; id++) {
        cudaLaunchAttributeValue value = value_for(id), found;
        CUstreamAttrValue stored = {0};
        memset(&found, 0xee, sizeof found);
        CHECK(cudaStreamCreate(&stream));
        SHOW(id);
        BAD(cudaStreamSetAttribute(stream, id, &value));
        SHOW(cuStreamGetAttribute(stream, id, &stored));
        show_value("stored", id, &stored);
        BAD(cudaStreamGetAttribute(stream, id, &found));
        show_value("found", id, &found);
    }
}

SECTION(captured_launch_attributes)
{
    for (int id = 2; id <= LAST_LAUNCH_ATTRIBUTE; id++) {
        cudaLaunchAttribute attribute = {.id = id, .val = value_for(id)};
        cudaLaunchConfig_t launch = {{4, 1, 1}, {1, 1, 1}, 0, stream, &attribute, 1};
        cudaGraphNode_t node = NULL;
        SHOW(id);
        CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
        BAD(cudaLaunchKernelExC(&launch, kernel_cluster_size, arguments));
        show_value("given", id, &attribute.val);
        if (cudaStreamEndCapture(stream, &graph) == cudaSuccess)
            CHECK(cudaGraphGetNodes(graph, &node, &(size_t){1}));
        cudaGetLastError();
        if (node)
            show_node_attribute(node, id);
    }
}

SECTION(device_attributes)
{
    for (int attribute = 106; attribute < cudaDevAttrMax; attribute++) {
        int value = -1;
        BAD(cudaDeviceGetAttribute(&value, attribute, 0));
        printf("%d: %d\n", attribute, value);
    }
    for (int limit = 5; limit <= 10; limit++) {
        size_t value = 1;
        BAD(cudaDeviceGetLimit(&value, limit));
        printf("%d: %zu\n", limit, value);
    }
}

SECTION(device_flags)
{
    enum { SYNC_MEMOPS = 0x80 };
    unsigned flags = 0, stored = 0;
    for (int is_on = 1; is_on >= 0; is_on--) {
        BAD(cudaSetDeviceFlags(cudaDeviceScheduleYield | is_on * SYNC_MEMOPS));
        TRY(cudaGetDeviceFlags(&flags));
        CHECK(cuDevicePrimaryCtxGetState(0, &stored, &(int){0}));
        SHOW(1000 * flags + stored);
#if CUDART_VERSION >= 12000
        BAD(cudaInitDevice(0, cudaDeviceScheduleSpin | is_on * SYNC_MEMOPS,
                           cudaInitDeviceFlagsAreValid));
        CHECK(cuDevicePrimaryCtxGetState(0, &stored, &(int){0}));
        SHOW(stored);
#endif
    }
    BAD(cudaSetDeviceFlags(SYNC_MEMOPS | 3));
    BAD(cudaSetDeviceFlags(SYNC_MEMOPS | 0x100));
    TRY(cudaSetDeviceFlags(0));
}

SECTION(pool_attributes)
{
    struct cudaMemPoolProps properties = {cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice}};
    cudaMemPool_t pool;
    void *memory;
#if CUDART_VERSION >= 12000
    struct cudaMemPoolProps on_host = properties, fabric = properties, decompress = properties;
    on_host.location.type = cudaMemLocationTypeHostNuma;
    fabric.handleTypes = cudaMemHandleTypeFabric;
    decompress.usage = cudaMemPoolCreateUsageHwDecompress;
    BAD(cudaMemPoolCreate(&pool, &fabric));
    BAD(cudaMemPoolCreate(&pool, &decompress));
    if (BAD(cudaMemPoolCreate(&pool, &on_host))) {
        struct cudaPointerAttributes found = {0};
        struct cudaMemAccessDesc access = {properties.location, cudaMemAccessFlagsProtReadWrite};
        BAD(cudaMemPoolSetAccess(pool, &access, 1));
        BAD(cudaMemPoolGetAccess(&access.flags, pool, &on_host.location));
        TRY(cudaMallocFromPoolAsync(&memory, 64, pool, stream));
        TRY(cudaPointerGetAttributes(&found, memory));
        SHOW(100 * found.type + 10 * found.device + (found.hostPointer == memory));
    }
    properties.maxSize = 64 << 20;
#endif
    TRY(cudaMemPoolCreate(&pool, &properties));
    BAD(cudaMallocFromPoolAsync(&memory, 256 << 20, pool, stream));
    for (int attribute = 1; attribute < 16; attribute++) {
        uint64_t value = 0;
        BAD(cudaMemPoolGetAttribute(pool, attribute, &value));
        printf("%d: %llu\n", attribute, (unsigned long long)value);
    }
}

SECTION(host_flags)
{
    static _Alignas(4096) char page[4096];
    unsigned flags = 0;
    if (BAD(cudaHostRegister(page, sizeof page, cudaHostRegisterReadOnly))) {
        BAD(cudaHostGetFlags(&flags, page));
        SHOW(flags);
        CHECK(cudaHostUnregister(page));
    }
    /* Without managed memory, or a graphics API. */
    for (int attribute = 4; attribute < 9; attribute++)
        BAD(cudaMemRangeGetAttribute(&flags, sizeof flags, attribute, values, 4));
    for (int type = 8; type < 12; type++) {
        struct cudaExternalSemaphoreHandleDesc semaphore = {type, .handle.fd = -1};
        BAD(cudaImportExternalSemaphore(&(cudaExternalSemaphore_t){0}, &semaphore));
    }
}
