/* gpu MEASURE: prints nanoseconds for one operation, the best of several batches.
 * gpu THREADS: prints launches a second through the shim and past it, in alternating batches. */
#include "../gpu/kernels.h"
#include "../uses/common.h"
#include "clock.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

enum { BATCHES = 60, LAUNCHES = 2500, MAX_THREADS = 8, ROUNDS = 100 };

static cudaStream_t streams[MAX_THREADS];
static __typeof__(&cudaLaunchKernel) launch_kernel;
static const dim3 one = {1, 1, 1};

static void async_pair(void)
{
    void *memory;
    CHECK(cudaMallocAsync(&memory, 1 << 20, streams[0]));
    CHECK(cudaFreeAsync(memory, streams[0]));
}

static void plain_pair(void)
{
    void *memory;
    CHECK(cudaMalloc(&memory, 1 << 20));
    CHECK(cudaFree(memory));
}

static void launch_with_attribute(void)
{
    cudaLaunchAttribute priority = {.id = cudaLaunchAttributePriority};
    CHECK(cudaLaunchKernelExC(&(cudaLaunchConfig_t){one, one, 0, streams[0], &priority, 1},
                              kernel_empty, NULL));
}

/* A batch is shorter than the launch queue, so the GPU's pace does not hide the caller's cost. */
static void time_operation(void (*operation)(void), int count)
{
    double best = 1e18;
    for (int batch = 0; batch < BATCHES; batch++) {
        operation();
        double start = now();
        for (int done = 0; done < count; done++)
            operation();
        double each = (now() - start) / count;
        best = each < best ? each : best;
        CHECK(cudaStreamSynchronize(streams[0]));
    }
    printf("%.0f\n", best);
}

static void *launch_many(void *stream)
{
    for (int done = 0; done < LAUNCHES; done++)
        CHECK(launch_kernel(kernel_empty, one, one, NULL, 0, stream));
    CHECK(cudaStreamSynchronize(stream));
    return NULL;
}

static double launch_rate(int count)
{
    pthread_t threads[MAX_THREADS];
    double start = now();
    for (int at = 0; at < count; at++)
        CHECK(pthread_create(&threads[at], NULL, launch_many, streams[at]));
    for (int at = 0; at < count; at++)
        CHECK(pthread_join(threads[at], NULL));
    return 1e9 * count * LAUNCHES / (now() - start);
}

static void compare_launch_rates(int threads)
{
    void *ways[2] = {dlsym(dlopen("libcudart.so.11.0", RTLD_NOW), "cudaLaunchKernel"),
                     cudaLaunchKernel};
    CHECK(!ways[0] || ways[0] == ways[1]);
    for (int round = 0; round < ROUNDS; round++) {
        double rates[2];
        for (int turn = 0; turn < 2; turn++) {
            launch_kernel = ways[(round + turn) % 2];
            rates[(round + turn) % 2] = launch_rate(threads);
        }
        printf("%.0f %.0f\n", rates[1], rates[0]);
    }
}

int main(int count, char **arguments)
{
    CHECK(count != 2);
    for (int at = 0; at < MAX_THREADS; at++)
        CHECK(cudaStreamCreateWithFlags(&streams[at], cudaStreamNonBlocking));
    if (strcmp(arguments[1], "async") == 0)
        time_operation(async_pair, 500);
    else if (strcmp(arguments[1], "plain") == 0)
        time_operation(plain_pair, 10);
    else if (strcmp(arguments[1], "attribute") == 0)
        time_operation(launch_with_attribute, 500);
    else
        compare_launch_rates(arguments[1][0] == '1' ? 1 : MAX_THREADS);
    return 0;
}
