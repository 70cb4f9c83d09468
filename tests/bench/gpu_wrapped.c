/* Prints, for calls that an old runtime has wrapped for the sake of newer values, rounds of
 * "CALL NANOSECONDS NANOSECONDS": with an old value, through the shim and past it. */
#include "../gpu/kernels.h"
#include "../uses/common.h"
#include "clock.h"

#include <cudashim.h>
#include <dlfcn.h>

enum { ROUNDS = 300, CALLS = 200 };

static void *runtime;
static cudaStream_t stream;

/* A batch is shorter than the launch queue. The two ways take turns to go first. */
#define COMPARE(function, ...)                                                                     \
    for (int round = 0; round < ROUNDS; round++) {                                                 \
        __typeof__(&function) volatile ways[2] = {function, dlsym(runtime, #function)};            \
        double times[2];                                                                           \
        CHECK(ways[0] == ways[1]);                                                                 \
        for (int turn = round; turn < round + 2; turn++) {                                         \
            __typeof__(&function) call = ways[turn % 2];                                           \
            CHECK(call(__VA_ARGS__) || cudaStreamSynchronize(stream));                             \
            double start = now();                                                                  \
            for (int done = 0; done < CALLS; done++)                                               \
                CHECK(call(__VA_ARGS__));                                                          \
            times[turn % 2] = (now() - start) / CALLS;                                             \
        }                                                                                          \
        printf("%s %.2f %.2f\n", #function, times[0], times[1]);                                   \
    }

int main(void)
{
    const dim3 one = {1, 1, 1};
    struct cudaChannelFormatDesc format = {32, 0, 0, 0, cudaChannelFormatKindFloat};
    struct cudaKernelNodeParams launch = {(void *)kernel_empty, one, one, 0, NULL, NULL};
    cudaKernelNodeAttrValue value = {0};
    enum cudaGraphNodeType type;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaArray_t array;
    void *memory;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) || cudaMalloc(&memory, 64) ||
          cudaMallocArray(&array, &format, 8, 8, 0) || cudaGraphCreate(&graph, 0) ||
          cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    runtime = dlopen(cudashim_library_path(CUDART_VERSION / 1000), RTLD_NOW);

    COMPARE(cudaFuncSetAttribute, kernel_add, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024)
    COMPARE(cudaGraphKernelNodeSetAttribute, node, cudaKernelNodeAttributeCooperative, &value)
    COMPARE(cudaMemcpy2DToArrayAsync, array, 0, 0, memory, 32, 32, 1, cudaMemcpyDefault, stream)
    COMPARE(cudaArrayGetInfo, &format, NULL, NULL, array)
    if (CUDART_VERSION / 1000 != 12)
        COMPARE(cudaGraphNodeGetType, node, &type)
    if (CUDART_VERSION / 1000 == 11) {
        cudaEvent_t event;
        CHECK(cudaEventCreate(&event) || cudaEventRecord(event, stream));
        COMPARE(cudaStreamWaitEvent, stream, event, 0)
        return 0;
    }
    COMPARE(cudaFuncGetAttributes, &(struct cudaFuncAttributes){0}, kernel_add)
    if (CUDART_VERSION / 1000 == 12) {
        COMPARE(cudaLaunchKernel, kernel_empty, one, one, NULL, 0, stream)
        COMPARE(cudaOccupancyMaxActiveBlocksPerMultiprocessor, &(int){0}, kernel_add, 128, 0)
    } else {
        COMPARE(cudaPointerGetAttributes, &(struct cudaPointerAttributes){0}, memory)
    }
    return 0;
}
