/* Emulated pools over an 11.0 driver. */
#include "model.h"

#include <pthread.h>
#include <stdlib.h>

enum { MEGABYTE = 1 << 20 };

static cudaMemPool_t start(const char *runtime)
{
    cudaMemPool_t pool;
    model_start("11.0", runtime, "emulate");
    ck_assert_works(cudaDeviceGetDefaultMemPool(&pool, 0));
    return pool;
}

static void *allocate(size_t size, cudaStream_t stream)
{
    void *memory = NULL;
    ck_assert_works(cudaMallocAsync(&memory, size, stream));
    return memory;
}

static void *cycle(size_t size, cudaStream_t stream)
{
    void *memory = allocate(size, stream);
    ck_assert_works(cudaFreeAsync(memory, stream));
    return memory;
}

static uint64_t figure(cudaMemPool_t pool, enum cudaMemPoolAttr attribute)
{
    uint64_t value = 0;
    ck_assert_works(cudaMemPoolGetAttribute(pool, attribute, &value));
    return value;
}

/* 11.8 has the functions, but they could only return 36. */
TEST_LOOP(a_block_is_reused_in_stream_order, 2)
{
    start(_i ? "11.8" : "11.0");
    model.is_gpu_busy = true;
    void *first = cycle(MEGABYTE, STREAM(8));
    ck_assert_ptr_ne(allocate(MEGABYTE, STREAM(9)), first);
    ck_assert_ptr_eq(cycle(MEGABYTE, STREAM(8)), first);
    ck_assert_uint_eq(argument("cuStreamWaitEvent", 0), 8);
    ck_assert_uint_eq(argument("cuStreamWaitEvent", 1), argument("cuEventRecord", 0));
    model.is_gpu_busy = false;
    ck_assert_ptr_eq(allocate(MEGABYTE, STREAM(9)), first);
}

/* These are the names that a program calls if it is built with --default-stream per-thread. */
cudaError_t cudaMallocAsync_ptsz(void **, size_t, cudaStream_t);
cudaError_t cudaMallocFromPoolAsync_ptsz(void **, size_t, cudaMemPool_t, cudaStream_t);
cudaError_t cudaFreeAsync_ptsz(void *, cudaStream_t);

TEST(only_the_null_stream_becomes_the_threads_own)
{
    cudaMemPool_t pool = start("11.0");
    model.is_gpu_busy = true;
    void *memory = allocate(MEGABYTE, NULL);
    ck_assert_works(cudaFreeAsync_ptsz(memory, NULL));
    ck_assert_ptr_eq((void *)argument("cuEventRecord", 1), CU_STREAM_PER_THREAD);

    ck_assert_works(cudaMallocAsync_ptsz(&memory, MEGABYTE, NULL));
    ck_assert_ptr_eq((void *)argument("cuStreamIsCapturing", 0), CU_STREAM_PER_THREAD);
    ck_assert_works(cudaFreeAsync_ptsz(memory, STREAM(8)));
    ck_assert_ptr_eq((void *)argument("cuEventRecord", 1), STREAM(8));

    ck_assert_works(cudaMallocFromPoolAsync_ptsz(&memory, MEGABYTE, pool, NULL));
    ck_assert_ptr_eq((void *)argument("cuStreamIsCapturing", 0), CU_STREAM_PER_THREAD);
}

TEST(trim_releases_only_what_the_gpu_has_finished_with)
{
    cudaMemPool_t pool = start("11.0");
    cycle(MEGABYTE, NULL);
    model.is_gpu_busy = true;
    ck_assert_works(cudaMemPoolTrimTo(pool, 0));
    ck_assert_uint_eq(model.allocated, MEGABYTE);
    model.is_gpu_busy = false;
    ck_assert_works(cudaMemPoolTrimTo(pool, MEGABYTE));
    ck_assert_uint_eq(figure(pool, cudaMemPoolAttrReservedMemCurrent), MEGABYTE);
    ck_assert_works(cudaMemPoolTrimTo(pool, 0));
    ck_assert(model.allocated == 0 && model.events == 0);
}

TEST(trim_keeps_at_least_what_it_is_told_to)
{
    cudaMemPool_t pool = start("11.0");
    void *small = allocate(MEGABYTE, NULL);
    cycle(256 * (size_t)MEGABYTE, NULL);
    ck_assert_works(cudaFreeAsync(small, NULL));
    ck_assert_works(cudaMemPoolTrimTo(pool, 128 * (size_t)MEGABYTE));
    ck_assert_uint_eq(model.allocated, 256 * (size_t)MEGABYTE);
}

TEST(idle_memory_is_given_back_before_exhaustion)
{
    start("11.0");
    void *memory;
    model.capacity = 100 * (size_t)MEGABYTE + 1;
    model.is_gpu_busy = true;
    cycle(60 * (size_t)MEGABYTE, NULL);
    cycle(model.capacity, NULL);
    ck_assert_int_eq(times_called("cuEventSynchronize"), 1);
    ck_assert_works(cudaMalloc(&memory, MEGABYTE));
    ck_assert_fails(cudaMallocAsync(&memory, model.capacity, NULL), cudaErrorMemoryAllocation);
    ck_assert_fails(cudaMallocAsync(&memory, SIZE_MAX, NULL), cudaErrorMemoryAllocation);
}

TEST(idle_memory_is_given_back_to_a_plain_allocation_in_the_driver)
{
    start("11.0");
    model.capacity = MEGABYTE;
    cycle(MEGABYTE, NULL);
    ck_assert_works(cuMemAlloc(&(CUdeviceptr){0}, MEGABYTE));
}

TEST(a_pool_stays_near_its_peak)
{
    cudaMemPool_t pool = start("11.0");
    for (size_t size = 1; size < 64; size++)
        cycle(size * MEGABYTE, NULL);
    ck_assert_uint_le(model.allocated, 2 * figure(pool, cudaMemPoolAttrUsedMemHigh));
}

TEST(plain_and_asynchronous_frees_take_each_others_memory)
{
    cudaMemPool_t pool = start("11.0");
    void *memory = allocate(1, NULL);
    ck_assert_works(cudaFree(memory));
    ck_assert_works(cudaMalloc(&memory, 1));
    ck_assert_works(cudaFreeAsync(memory, STREAM(8)));
    ck_assert_uint_eq(argument("cuStreamSynchronize", 0), 8);
    ck_assert(model.allocated == 0 && model.events == 0 &&
              !figure(pool, cudaMemPoolAttrUsedMemCurrent));
    memory = cycle(1, NULL);
    ck_assert_fails(cudaFreeAsync(memory, NULL), cudaErrorInvalidValue);
    ck_assert_fails(cudaFree(memory), cudaErrorInvalidValue);
}

TEST(memory_that_died_with_its_context_is_not_handed_out)
{
    start("11.0");
    void *plain, *old = cycle(1, NULL);
    model_reset();
    ck_assert_works(cudaMalloc(&plain, 1));
    ck_assert_ptr_eq(plain, old);
    ck_assert_ptr_ne(allocate(1, NULL), old);
}

TEST(a_destroyed_pool_lasts_until_its_last_block_is_freed)
{
    cudaMemPool_t pool, current, standard = start("11.0");
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, 0}};
    ck_assert_works(cudaMemPoolCreate(&pool, &properties));
    ck_assert_works(cudaDeviceSetMemPool(0, pool));
    void *memory = allocate(512, NULL);
    cycle(MEGABYTE, NULL);
    ck_assert_works(cudaMemPoolDestroy(pool));
    ck_assert_uint_eq(model.allocated, 512);
    ck_assert_fails(cudaMemPoolTrimTo(pool, 0), cudaErrorInvalidValue);
    ck_assert_works(cudaFreeAsync(memory, NULL));
    ck_assert_uint_eq(model.allocated, 0);
    ck_assert_works(cudaDeviceGetMemPool(&current, 0));
    ck_assert_ptr_eq(current, standard);
}

TEST(nothing_is_pretended)
{
    cudaMemPool_t pool = start("11.0");
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .handleTypes = cudaMemHandleTypePosixFileDescriptor,
                                          .location = {cudaMemLocationTypeDevice, 0}};
    void *memory = allocate(1, NULL);
    ck_assert_fails(cudaMemPoolExportToShareableHandle(&memory, pool, 1, 0), cudaErrorNotSupported);
    ck_assert_fails(cudaMemPoolCreate(&pool, &properties), cudaErrorNotSupported);
    ck_assert_works(cudaDeviceGetDefaultMemPool(&pool, 1));
    ck_assert_fails(cudaMallocFromPoolAsync(&memory, 1, pool, NULL), cudaErrorNotSupported);
    ck_assert_fails(cudaGraphInstantiateWithFlags(NULL, NULL, 1), cudaErrorNotSupported);

    cudaLaunchAttribute cluster = {.id = cudaLaunchAttributeClusterDimension};
    cudaLaunchConfig_t launch = {.attrs = &cluster, .numAttrs = 1};
    ck_assert_fails(cudaLaunchKernelExC(&launch, HOST_KERNEL, NULL), cudaErrorNotSupported);
    model.is_capturing = true;
    ck_assert_fails(cudaFreeAsync(memory, NULL), cudaErrorStreamCaptureUnsupported);
    ck_assert_fails(cudaMallocAsync(&memory, 1, NULL), cudaErrorStreamCaptureUnsupported);
}

static void *cycle_at_random(void *stream)
{
    unsigned seed = (uintptr_t)stream;
    void *held[8] = {0};
    for (int step = 0; step < 25000 + 8; step++) {
        void **memory = &held[step % 8];
        if (cudaFreeAsync(*memory, stream) ||
            (step < 25000 && cudaMallocAsync(memory, 1 + rand_r(&seed) % 100000, stream)))
            return stream;
    }
    return NULL;
}

TEST(nothing_leaks_over_100000_cycles_on_four_threads)
{
    cudaMemPool_t pool = start("11.0");
    pthread_t threads[4];
    for (uintptr_t at = 0; at < 4; at++)
        ck_assert_int_eq(pthread_create(&threads[at], NULL, cycle_at_random, STREAM(8 + at)), 0);
    for (int at = 0; at < 4; at++) {
        void *failed;
        pthread_join(threads[at], &failed);
        ck_assert_ptr_null(failed);
    }
    ck_assert_works(cudaMemPoolTrimTo(pool, 0));
    ck_assert(model.allocated == 0 && model.events == 0 &&
              !figure(pool, cudaMemPoolAttrReservedMemCurrent));
}
