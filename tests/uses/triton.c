/* After Triton: a module, opened with RTLD_NOW, that refers to two calls for Hopper GPUs.
 * tests/programs/host.c opens it and calls probe. */
#include "common.h"

char **probe(char **arguments)
{
    CUcontext context = NULL;
    CUmodule module = NULL;
    CUfunction square = NULL;
    CUdeviceptr memory = 0;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuModuleLoadData(&module, SQUARE_PTX));
    CHECK(cuModuleGetFunction(&square, module, "square"));
    CHECK(cuMemAlloc(&memory, sizeof(float[64][64])));

    CUtensorMap map;
    printf("tensor map: %d\n",
           cuTensorMapEncodeTiled(
               &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, (void *)memory, (cuuint64_t[]){64, 64},
               (cuuint64_t[]){sizeof(float[64])}, (cuuint32_t[]){16, 16}, (cuuint32_t[]){1, 1},
               CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
               CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));

    CUlaunchAttribute pairs = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
                               .value.clusterDim = {2, 1, 1}};
    CUlaunchConfig launch = {2, 1, 1, 32, 1, 1, .attrs = &pairs, .numAttrs = 1};
    int clusters = 0;
    CUresult status = cuOccupancyMaxActiveClusters(&clusters, square, &launch);
    printf("clusters: %d, %s\n", status, clusters ? "some" : "none");
    CHECK(cuModuleUnload(module));
    puts("module unloaded");
    return arguments;
}
