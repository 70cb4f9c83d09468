#include "../oracle.h"

static void *arguments[] = {&values, &(unsigned){3}};

static void launch_badly(cudaLaunchAttribute *attributes, unsigned count)
{
    const cudaLaunchConfig_t good = {{1, 1, 1}, {1, 1, 1}, 0, stream, attributes, count};
    cudaLaunchConfig_t wide = good, none = good, deep = good, greedy = good, huge = good;
    wide.blockDim = (dim3){64, 64, 1};
    none.gridDim.y = 0;
    deep.gridDim.z = 70000;
    greedy.dynamicSmemBytes = 1 << 20;
    huge.dynamicSmemBytes = (size_t)1 << 31;
    BAD(cudaLaunchKernelExC(&wide, kernel_add, arguments));
    BAD(cudaLaunchKernelExC(&none, kernel_add, arguments));
    BAD(cudaLaunchKernelExC(&deep, kernel_add, arguments));
    BAD(cudaLaunchKernelExC(&greedy, kernel_add, arguments));
    BAD(cudaLaunchKernelExC(&huge, kernel_add, arguments));
    BAD(cudaLaunchKernelExC(&good, NULL, arguments));
    BAD(cudaLaunchKernelExC(&good, arguments, arguments));
    BAD(cudaLaunchKernelExC(&good, kernel_add, NULL));
}

SECTION(portable_launch)
{
    cudaLaunchAttribute ignored = {.id = cudaLaunchAttributeIgnore};
    for (unsigned count = 0; count < 2; count++) {
        cudaLaunchConfig_t launch = {{2, 1, 1}, {VALUES / 2, 1, 1}, 16, stream, &ignored, count};
        TRY(cudaLaunchKernelExC(&launch, kernel_add, arguments));
        SHOW(value_at(values + VALUES - 1));
        launch_badly(&ignored, count);
    }
}

SECTION(launch_attributes)
{
    cudaLaunchAttribute attributes[] = {
        {.id = cudaLaunchAttributePriority, .val.priority = -1},
        {.id = cudaLaunchAttributeClusterDimension, .val.clusterDim = {2, 1, 1}},
    };
    cudaLaunchConfig_t launch = {{4, 1, 1}, {32, 1, 1}, 0, stream, attributes, 1};
    int result = 0;
    TRY(cudaLaunchKernelExC(&launch, kernel_cluster_size, arguments));
    SHOW(value_at(values));
    int has_clusters = 0;
    CHECK(cudaDeviceGetAttribute(&has_clusters, cudaDevAttrClusterLaunch, 0));
    SHOW(has_clusters);
    launch.numAttrs = 2;
    if (has_clusters) {
        TRY(cudaLaunchKernelExC(&launch, kernel_cluster_size, arguments));
        SHOW(value_at(values));
        TRY(cudaOccupancyMaxActiveClusters(&result, kernel_add, &launch));
        SHOW(result);
        TRY(cudaOccupancyMaxPotentialClusterSize(&result, kernel_add, &launch));
        SHOW(result);
    }
    BAD(cudaOccupancyMaxActiveClusters(NULL, kernel_add, &launch));
    BAD(cudaOccupancyMaxActiveClusters(&result, NULL, &launch));
    BAD(cudaOccupancyMaxPotentialClusterSize(&result, arguments, &launch));
    launch.gridDim.x = 3;
    BAD(cudaLaunchKernelExC(&launch, kernel_cluster_size, arguments));
    BAD(cudaOccupancyMaxActiveClusters(&result, kernel_add, &launch));
    attributes[1].id = 77;
    BAD(cudaLaunchKernelExC(&launch, kernel_cluster_size, arguments));
    attributes[1] =
        (cudaLaunchAttribute){.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    launch.gridDim.x = 1 << 20;
    BAD(cudaLaunchKernelExC(&launch, kernel_empty, NULL));
}

SECTION(entry_points)
{
    void *address = NULL, *legacy = NULL;
    int version = 0;
    TRY(cudaGetDriverEntryPoint("cuDriverGetVersion", &address, cudaEnableDefault));
    CHECK(((CUresult(*)(int *))address)(&version));
    SHOW(version);
    TRY(cudaGetDriverEntryPoint("cuStreamQuery", &legacy, cudaEnableLegacyStream));
    TRY(cudaGetDriverEntryPoint("cuStreamQuery", &address, cudaEnableDefault));
    SHOW(address == legacy);
    TRY(cudaGetDriverEntryPoint("cuStreamQuery", &address, cudaEnablePerThreadDefaultStream));
    SHOW(address == legacy);
    BAD(cudaGetDriverEntryPoint("cuNothing", &address, 0));
    SHOW(address == NULL);
    BAD(cudaGetDriverEntryPoint("cuFuncGetName", &address, 0));
    BAD(cudaGetDriverEntryPoint("cuInit", &address, 8));
}

SECTION(flush)
{
    BAD(cudaDeviceFlushGPUDirectRDMAWrites(cudaFlushGPUDirectRDMAWritesTargetCurrentDevice,
                                           cudaFlushGPUDirectRDMAWritesToOwner));
    BAD(cudaDeviceFlushGPUDirectRDMAWrites(5, 5));
}
