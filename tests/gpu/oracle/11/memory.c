/* Sections that start with "portable" hold under emulation too. */
#include "../oracle.h"

#include <pthread.h>

static struct cudaMemPoolProps pool_on(int device)
{
    return (struct cudaMemPoolProps){.allocType = cudaMemAllocationTypePinned,
                                     .location = {cudaMemLocationTypeDevice, device}};
}

static uint64_t attribute(cudaMemPool_t pool, enum cudaMemPoolAttr which)
{
    uint64_t value = 0;
    TRY(cudaMemPoolGetAttribute(pool, which, &value));
    return value;
}

static void *allocate_and_use(void *on)
{
    unsigned *memory = NULL, host = 0;
    TRY(cudaMallocAsync((void **)&memory, 4096, on));
    CHECK(cudaMemsetAsync(memory, 1, 4096, on));
    CHECK(cudaMemcpyAsync(&host, memory, sizeof host, cudaMemcpyDeviceToHost, on));
    TRY(cudaFreeAsync(memory, on));
    CHECK(cudaStreamSynchronize(on));
    SHOW(host);
    return NULL;
}

SECTION(portable_allocation)
{
    int is_supported = 0;
    void *memory = &memory;
    CHECK(cudaDeviceGetAttribute(&is_supported, cudaDevAttrMemoryPoolsSupported, 0));
    SHOW(is_supported);
    allocate_and_use(stream);
    allocate_and_use(NULL);
    allocate_and_use(cudaStreamPerThread);
    BAD(cudaMallocAsync(&memory, 0, stream));
    SHOW(memory == NULL);
    BAD(cudaMallocAsync(NULL, 16, stream));
    BAD(cudaMallocAsync(&memory, (size_t)1 << 50, stream));
    BAD(cudaFreeAsync(NULL, stream));
    BAD(cudaFreeAsync(&memory, stream));
    TRY(cudaMallocAsync(&memory, 16, stream));
    CHECK(cudaStreamSynchronize(stream));
    TRY(cudaFree(memory));
    BAD(cudaFreeAsync(values, stream));
}

static void *after_set_device(void *on)
{
    CHECK(cudaSetDevice(0));
    return allocate_and_use(on);
}

SECTION(portable_contexts)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, allocate_and_use, NULL) || pthread_join(thread, NULL));
    CHECK(pthread_create(&thread, NULL, after_set_device, NULL) || pthread_join(thread, NULL));
    CHECK(cudaDeviceReset());
    allocate_and_use(NULL);
    CHECK(cudaDeviceReset());
    after_set_device(NULL);

    CUcontext own, current;
    CHECK(cuCtxCreate(&own, 0, 0));
    allocate_and_use(NULL);
    CHECK(cuCtxGetCurrent(&current));
    SHOW(current == own);
    CHECK(cuCtxDestroy(own));
    allocate_and_use(NULL);
}

SECTION(portable_pools)
{
    cudaMemPool_t pool, standard, current;
    struct cudaMemPoolProps properties = pool_on(0), elsewhere = pool_on(NO_SUCH_DEVICE),
                            blank = {0};
    TRY(cudaDeviceGetDefaultMemPool(&standard, 0));
    TRY(cudaMemPoolCreate(&pool, &properties));
    TRY(cudaDeviceSetMemPool(0, pool));
    TRY(cudaDeviceGetMemPool(&current, 0));
    SHOW(current == pool);
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
    SHOW(attribute(pool, cudaMemPoolAttrReleaseThreshold));
    SHOW(attribute(pool, cudaMemPoolReuseAllowOpportunistic));

    void *first, *second;
    TRY(cudaMallocFromPoolAsync(&first, 1 << 20, pool, stream));
    TRY(cudaMallocAsync(&second, 1 << 21, stream));
    SHOW(attribute(pool, cudaMemPoolAttrUsedMemCurrent));
    TRY(cudaFreeAsync(first, stream));
    TRY(cudaFreeAsync(second, stream));
    CHECK(cudaStreamSynchronize(stream));
    SHOW(attribute(pool, cudaMemPoolAttrUsedMemCurrent));
    SHOW(attribute(pool, cudaMemPoolAttrUsedMemHigh));
    SHOW(attribute(pool, cudaMemPoolAttrReservedMemCurrent) >= 3 << 20);
    TRY(cudaMemPoolTrimTo(pool, 0));
    SHOW(attribute(pool, cudaMemPoolAttrReservedMemCurrent));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &(uint64_t){0}));
    SHOW(attribute(pool, cudaMemPoolAttrUsedMemHigh));

    BAD(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &(uint64_t){1}));
    BAD(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &(uint64_t){0}));
    BAD(cudaMemPoolGetAttribute(pool, 99, &(uint64_t){0}));
    BAD(cudaMemPoolGetAttribute(NULL, cudaMemPoolAttrReleaseThreshold, &(uint64_t){0}));
    BAD(cudaMemPoolCreate(&current, &elsewhere));
    BAD(cudaMemPoolCreate(&current, &blank));
    BAD(cudaMemPoolCreate(NULL, &properties));
    BAD(cudaMemPoolCreate(&current, NULL));
    BAD(cudaDeviceGetDefaultMemPool(&current, NO_SUCH_DEVICE));
    BAD(cudaDeviceGetDefaultMemPool(NULL, 0));
    BAD(cudaDeviceGetMemPool(&current, -1));
    BAD(cudaDeviceSetMemPool(NO_SUCH_DEVICE, pool));
    BAD(cudaDeviceSetMemPool(0, NULL));
    BAD(cudaMallocFromPoolAsync(&first, 16, NULL, stream));
    BAD(cudaMemPoolTrimTo(NULL, 0));
    BAD(cudaMemPoolDestroy(standard));
    BAD(cudaMemPoolDestroy(NULL));

    TRY(cudaMallocAsync(&first, 16, stream));
    TRY(cudaMemPoolDestroy(pool));
    TRY(cudaFreeAsync(first, stream));
    TRY(cudaDeviceGetMemPool(&current, 0));
    SHOW(current == standard);
}

SECTION(portable_trim)
{
    cudaMemPool_t pool;
    void *memory;
    struct cudaMemPoolProps properties = pool_on(0);
    TRY(cudaMemPoolCreate(&pool, &properties));
    TRY(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
    TRY(cudaMallocFromPoolAsync(&memory, 256 << 20, pool, stream));
    TRY(cudaFreeAsync(memory, stream));
    CHECK(cudaStreamSynchronize(stream));
    TRY(cudaMemPoolTrimTo(pool, 128 << 20));
    SHOW(attribute(pool, cudaMemPoolAttrReservedMemCurrent) >= 128 << 20);
    TRY(cudaMemPoolTrimTo(pool, 0));
    SHOW(
        cuPointerGetAttribute(&(uint64_t){0}, CU_POINTER_ATTRIBUTE_BUFFER_ID, (CUdeviceptr)memory));
    SHOW(attribute(pool, cudaMemPoolAttrReservedMemCurrent));
}

SECTION(shared_pools)
{
    cudaMemPool_t pool, imported = NULL;
    struct cudaMemPoolProps properties = pool_on(0);
    struct cudaMemAccessDesc access = {properties.location, cudaMemAccessFlagsProtReadWrite};
    enum cudaMemAccessFlags flags = 0;
    properties.handleTypes = cudaMemHandleTypePosixFileDescriptor;
    TRY(cudaMemPoolCreate(&pool, &properties));
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    TRY(cudaMemPoolGetAccess(&flags, pool, &access.location));
    SHOW(flags);
    access.location.id = NO_SUCH_DEVICE;
    BAD(cudaMemPoolSetAccess(pool, &access, 1));
    BAD(cudaMemPoolGetAccess(&flags, pool, &access.location));

    intptr_t descriptor = 0;
    void *memory, *view = NULL;
    struct cudaMemPoolPtrExportData exported;
    TRY(cudaMemPoolExportToShareableHandle(&descriptor, pool, properties.handleTypes, 0));
    BAD(cudaMemPoolExportToShareableHandle(&descriptor, pool, properties.handleTypes, 1));
    TRY(cudaMemPoolImportFromShareableHandle(&imported, (void *)descriptor, properties.handleTypes,
                                             0));
    BAD(cudaMemPoolImportFromShareableHandle(&pool, (void *)descriptor, properties.handleTypes, 1));
    TRY(cudaMallocFromPoolAsync(&memory, 64, pool, stream));
    CHECK(cudaMemsetAsync(memory, 3, 64, stream));
    TRY(cudaMemPoolExportPointer(&exported, memory));
    TRY(cudaMemPoolImportPointer(&view, imported, &exported));
    SHOW(view ? value_at(view) : 0);
    BAD(cudaMemPoolExportPointer(&exported, values));
    BAD(cudaMemPoolImportPointer(&view, NULL, &exported));
}

/* Stream 0 is captured along with cudaStreamPerThread only in the per-thread build. */
SECTION(default_streams)
{
    void *memory = NULL;
    cudaLaunchAttribute priority = {.id = cudaLaunchAttributePriority};
    cudaLaunchConfig_t launch = {{1, 1, 1}, {1, 1, 1}, .attrs = &priority};
    CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    BAD(cudaMallocAsync(&memory, 64, NULL));
    BAD(cudaFreeAsync(memory, NULL));
    SHOW(end_capture(cudaStreamPerThread));
    for (; launch.numAttrs < 2; launch.numAttrs++) {
        CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
        BAD(cudaLaunchKernelExC(&launch, kernel_empty, NULL));
        SHOW(end_capture(cudaStreamPerThread));
    }
}

static void *get_pool(void *pool)
{
    TRY(cudaDeviceGetDefaultMemPool(pool, 0));
    return NULL;
}

SECTION(first_call_during_a_capture)
{
    pthread_t thread;
    void *memory;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(pthread_create(&thread, NULL, get_pool, &(cudaMemPool_t){0}) ||
          pthread_join(thread, NULL));
    TRY(cudaMallocAsync(&memory, 64, stream));
    TRY(cudaFreeAsync(memory, stream));
    SHOW(end_capture(stream));
}
