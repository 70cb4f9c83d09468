#include "green.h"

cudaDevResourceDesc_t describe_processors(unsigned count)
{
    cudaDevResource whole = {0}, part = {0};
    cudaDevResourceDesc_t description = NULL;
    CHECK(cudaDeviceGetDevResource(0, &whole, cudaDevResourceTypeSm));
    CHECK(cudaDevSmResourceSplitByCount(&part, &(unsigned){1}, &whole, NULL, 0, count));
    CHECK(cudaDevResourceGenerateDesc(&description, &part, 1));
    return description;
}

cudaExecutionContext_t new_green_context(unsigned processors)
{
    cudaExecutionContext_t context = NULL;
    CHECK(cudaGreenCtxCreate(&context, describe_processors(processors), 0, 0));
    return context;
}

cudaExecutionContext_t primary_context(void)
{
    cudaExecutionContext_t context = NULL;
    CHECK(cudaDeviceGetExecutionCtx(&context, 0));
    return context;
}

cudaStream_t new_stream_in(cudaExecutionContext_t context)
{
    cudaStream_t made = NULL;
    CHECK(cudaExecutionCtxStreamCreate(&made, context, 0, 0));
    return made;
}

struct cudaGraphNodeParams marking_node(cudaExecutionContext_t context)
{
    static void *arguments[] = {&values};
    struct cudaGraphNodeParams node;
    memset(&node, 0, sizeof node);
    node.kernel.func = (void *)kernel_mark_processor;
    node.kernel.gridDim = (dim3){2048, 1, 1};
    node.kernel.blockDim = (dim3){256, 1, 1};
    node.kernel.kernelParams = arguments;
    node.kernel.ctx = context;
    return node;
}

int processors_used(void)
{
    unsigned marks[VALUES];
    int count = 0;
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(marks, values, sizeof marks, cudaMemcpyDefault));
    CHECK(cudaMemset(values, 0, sizeof marks));
    CHECK(cudaDeviceSynchronize());
    for (int at = 0; at < VALUES; at++)
        count += __builtin_popcount(marks[at]);
    return count;
}

int processors_used_by(cudaGraphExec_t executable)
{
    CHECK(cudaGraphLaunch(executable, stream));
    return processors_used();
}
