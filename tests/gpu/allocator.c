/* Holds for any stream-ordered allocator: NVIDIA's, the bridged one and the emulated one.
 * With "careless" it frees on the wrong stream, to show that the workload exposes early reuse.
 * With "capture" it tries the emulated one during a stream capture. */
#include "../uses/common.h"
#include "kernels.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>

enum { THREADS = 4, STREAMS = 4, STEPS = 2000, CYCLES = 100000 };

static unsigned *faults;
static int is_careless;

static void hold(void *memory, size_t size, unsigned tag, unsigned cycles, cudaStream_t stream)
{
    size_t words = size / sizeof tag;
    CHECK(cudaLaunchKernel(kernel_hold, (dim3){1, 1, 1}, (dim3){256, 1, 1},
                           (void *[]){&memory, &words, &tag, &cycles, &faults}, 0, stream));
}

static cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static void *work_at_random(void *number)
{
    unsigned seed = (uintptr_t)number;
    /* One handle that means another stream in each thread, and handles that are recycled. */
    cudaStream_t streams[STREAMS] = {cudaStreamPerThread, new_stream(), new_stream(), new_stream()};
    cudaEvent_t handover;
    CHECK(cudaEventCreateWithFlags(&handover, cudaEventDisableTiming));
    for (unsigned step = 0; step < STEPS; step++) {
        cudaStream_t first = streams[rand_r(&seed) % STREAMS],
                     last = streams[rand_r(&seed) % STREAMS];
        size_t size = (size_t)256 << rand_r(&seed) % 10;
        unsigned tag = (uintptr_t)number << 16 | step;
        void *memory;
        CHECK(cudaMallocAsync(&memory, size, first));
        hold(memory, size, tag, rand_r(&seed) % 400000, first);
        if (!is_careless) {
            CHECK(cudaEventRecord(handover, first));
            CHECK(cudaStreamWaitEvent(last, handover, 0));
        }
        CHECK(cudaFreeAsync(memory, last));
        if (rand_r(&seed) % 50 == 0) {
            CHECK(cudaStreamDestroy(streams[1]));
            streams[1] = new_stream();
        }
    }
    CHECK(cudaDeviceSynchronize());
    return NULL;
}

static size_t free_memory(void)
{
    size_t free_bytes, total;
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemGetInfo(&free_bytes, &total));
    return free_bytes;
}

static size_t resident_pages(void)
{
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(!file || !fgets(text, sizeof text, file) || fclose(file));
    return strtoul(strchr(text, ' '), NULL, 10);
}

static void cycle(int count, cudaStream_t stream)
{
    for (int round = 0; round < count; round++) {
        void *memory;
        CHECK(cudaMallocAsync(&memory, (size_t)1000 * (1 + round % 300), stream));
        CHECK(cudaFreeAsync(memory, stream));
    }
}

static void check_for_leaks(cudaMemPool_t pool, cudaStream_t stream)
{
    cycle(1000, stream);
    free_memory();
    CHECK(cudaMemPoolTrimTo(pool, 0));
    size_t device_before = free_memory(), host_before = resident_pages();
    cycle(CYCLES, stream);
    free_memory();
    CHECK(cudaMemPoolTrimTo(pool, 0));
    printf("device bytes lost: %zd\n", device_before - free_memory());
    printf("host memory grew by under 1 MB: %d\n", resident_pages() < host_before + 250);
}

static void check_exhaustion(cudaMemPool_t pool, cudaStream_t stream)
{
    size_t tenth = free_memory() / 10;
    void *memory;
    CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
    for (size_t tenths = 6; tenths <= 7; tenths++) {
        CHECK(cudaMallocAsync(&memory, tenths * tenth, stream));
        CHECK(cudaFreeAsync(memory, stream));
    }
    free_memory();
    CHECK(cudaMalloc(&memory, 8 * tenth));
    CHECK(cudaFree(memory));
    CHECK(cudaGetLastError());
    puts("idle memory was given back");
}

/* Another stream's allocation must not end a capture in global mode, and a refusal must not either.
 */
static int allocate_during_capture(void)
{
    cudaStream_t captured = new_stream(), other = new_stream();
    cudaGraph_t graph;
    void *memory;
    CHECK(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal));
    cycle(300, other);
    printf("captured: %d\n", cudaMallocAsync(&memory, 1, captured));
    return cudaStreamEndCapture(captured, &graph);
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "capture") == 0)
        return allocate_during_capture();
    is_careless = count > 1 && strcmp(arguments[1], "careless") == 0;
    CHECK(cudaMalloc((void **)&faults, sizeof *faults));
    CHECK(cudaMemset(faults, 0, sizeof *faults));
    free_memory();
    pthread_t threads[THREADS];
    for (uintptr_t number = 0; number < THREADS; number++)
        CHECK(pthread_create(&threads[number], NULL, work_at_random, (void *)(number + 1)));
    for (int number = 0; number < THREADS; number++)
        CHECK(pthread_join(threads[number], NULL));
    unsigned seen;
    CHECK(cudaMemcpy(&seen, faults, sizeof seen, cudaMemcpyDeviceToHost));
    printf("reused early: %s\n", seen ? "yes" : "no");
    if (is_careless)
        return 0;

    cudaMemPool_t pool;
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    check_for_leaks(pool, new_stream());
    check_exhaustion(pool, new_stream());
    return seen != 0;
}
