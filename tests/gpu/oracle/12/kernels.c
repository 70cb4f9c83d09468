#include "../oracle.h"

static void *arguments[] = {&values, &(unsigned){3}};
static const dim3 one = {1, 1, 1};

SECTION(functions)
{
    const char *name = "";
    size_t offset = 0, size = 0;
    TRY(cudaFuncGetName(&name, kernel_add));
    TRY(cudaFuncGetParamInfo(kernel_add, 1, &offset, &size));
    printf("%s %zu %zu\n", name, offset, size);
    BAD(cudaFuncGetName(NULL, kernel_add));
    BAD(cudaFuncGetName(&name, NULL));
    BAD(cudaFuncGetParamInfo(kernel_add, 2, &offset, &size));
}

static void ask_about(const void *kernel)
{
    const char *name = "";
    size_t offset = 0, size = 0;
    struct cudaFuncAttributes attributes = {0};
    int blocks = 0;
    TRY(cudaFuncGetName(&name, kernel));
    TRY(cudaFuncGetParamInfo(kernel, 0, &offset, &size));
    printf("%s %zu %zu\n", name, offset, size);
    TRY(cudaKernelSetAttributeForDevice((cudaKernel_t)kernel,
                                        cudaFuncAttributePreferredSharedMemoryCarveout, 50, 0));
    TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
    TRY(cudaFuncGetAttributes(&attributes, kernel));
    for (size_t at = 0; at < offsetof(struct cudaFuncAttributes, reserved) / sizeof(int); at++)
        printf("%d ", ((int *)&attributes)[at]);
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 128, 50000));
    SHOW(blocks);
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, kernel, 256, 0, 0));
    TRY(cudaOccupancyAvailableDynamicSMemPerBlock(&size, kernel, 8, 128));
    SHOW(blocks + size);
    BAD(cudaFuncSetAttribute(kernel, 1, 1));
    BAD(cudaFuncGetAttributes(NULL, kernel));
    BAD(cudaKernelSetAttributeForDevice((cudaKernel_t)kernel, 1, 1, 0));
    BAD(cudaKernelSetAttributeForDevice((cudaKernel_t)kernel, 9, 1, NO_SUCH_DEVICE));
}

/* Everything that takes a cudaKernel_t. Each launch starts from values[0] = 2. */
static void consume(const void *kernel)
{
    ask_about(kernel);
    CHECK(cudaMemcpy(values, &(unsigned){2}, sizeof *values, cudaMemcpyDefault));
    CHECK(cudaDeviceSynchronize());
    cudaLaunchAttribute cluster = {.id = cudaLaunchAttributeClusterDimension,
                                   .val.clusterDim = {1, 1, 1}};
    cudaLaunchConfig_t launch = {one, one, 0, stream, &cluster, 0};
    CHECK(cudaFree(&launch) != cudaErrorInvalidValue);
    puts("the error of that cudaFree must outlast the next call");
    TRY(cudaLaunchKernel(kernel, one, one, arguments, 55000, stream));
    TRY(cudaLaunchCooperativeKernel(kernel, one, one, arguments, 0, stream));
    TRY(cudaLaunchKernelExC(&launch, kernel, arguments));
    SHOW(value_at(values));
    BAD(cudaLaunchKernel(kernel, one, (dim3){5000, 1, 1}, arguments, 0, stream));
    int result = 0;
    launch.numAttrs = 1;
    BAD(cudaOccupancyMaxActiveClusters(&result, kernel, &launch));
    SHOW(result);
    BAD(cudaOccupancyMaxPotentialClusterSize(&result, kernel, &launch));
    SHOW(result);

    cudaGraphNode_t first, second;
    struct cudaKernelNodeParams node = {(void *)kernel, one, one, 0, arguments, NULL};
    struct cudaGraphNodeParams any = {.kernel = {(void *)kernel, one, one, 0, arguments, NULL}};
    TRY(cudaGraphAddKernelNode(&first, graph, NULL, 0, &node));
    TRY(cudaGraphAddNode(&second, graph, &first, 1, &any));
    TRY(cudaGraphKernelNodeSetParams(first, &node));
    cudaGraphExec_t executable = instantiate(graph);
    TRY(cudaGraphExecKernelNodeSetParams(executable, first, &node));
    SHOW(run(executable));
    TRY(cudaLaunchKernel(kernel_empty, one, one, NULL, 0, NULL));
}

SECTION(libraries)
{
    cudaLibrary_t library, from_file;
    cudaKernel_t kernel, listed = NULL;
    unsigned count = 0, *answer = NULL;
    size_t size = 0;
    enum cudaJitOption level = cudaJitOptimizationLevel;
    TRY(cudaLibraryLoadData(&library, SQUARE_PTX, &level, (void *[]){(void *)2}, 1, NULL, NULL, 0));
    TRY(cudaLibraryGetKernelCount(&count, library));
    TRY(cudaLibraryEnumerateKernels(&listed, 1, library));
    TRY(cudaLibraryGetKernel(&kernel, library, "square"));
    TRY(cudaLibraryGetGlobal((void **)&answer, &size, library, "answer"));
    SHOW(count + (listed == kernel) + size + value_at(answer));
    consume(kernel);

    char path[64];
    FILE *file = tmpfile();
    CHECK(!file || fputs(SQUARE_PTX, file) < 0 || fflush(file));
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    TRY(cudaLibraryLoadFromFile(&from_file, path, NULL, NULL, 0, NULL, NULL, 0));
    TRY(cudaLibraryUnload(from_file));
    BAD(cudaLibraryLoadFromFile(&from_file, "/no/such/file", NULL, NULL, 0, NULL, NULL, 0));
    BAD(cudaLibraryLoadData(&from_file, "not code", NULL, NULL, 0, NULL, NULL, 0));
    BAD(cudaLibraryLoadData(&from_file, NULL, NULL, NULL, 0, NULL, NULL, 0));
    BAD(cudaLibraryGetKernel(&kernel, library, "nothing"));
    BAD(cudaLibraryGetKernel(&kernel, NULL, "square"));
    BAD(cudaLibraryGetGlobal(NULL, NULL, library, "answer"));
    BAD(cudaLibraryGetManaged((void **)&answer, &size, library, "nothing"));
    BAD(cudaLibraryGetUnifiedFunction((void **)&answer, library, "nothing"));
    BAD(cudaLibraryGetKernelCount(NULL, library));
    BAD(cudaLibraryEnumerateKernels(NULL, 1, library));
    BAD(cudaLibraryUnload(NULL));
}

SECTION(registered_kernels)
{
    cudaKernel_t kernel = NULL;
    keep_context();
    TRY(cudaGetKernel(&kernel, kernel_add));
    consume(kernel);
    keep_context();
    BAD(cudaGetKernel(&kernel, NULL));
}
