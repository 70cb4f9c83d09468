/* Each call that takes a kernel, given one from a library on a runtime that predates those. */
#include "model.h"

/* These are the names that a program calls if it is built with --default-stream per-thread. */
__typeof__(cudaLaunchKernel) cudaLaunchKernel_ptsz, cudaLaunchCooperativeKernel_ptsz;

#define GRAPH ((cudaGraph_t)0x60)
#define EXECUTABLE ((cudaGraphExec_t)0x70)
#define NODE ((cudaGraphNode_t)0x80)

static const struct {
    __typeof__(&cudaLaunchKernel) launch;
    const char *name;
    CUstream null_stream;
    unsigned attributes;
} launches[] = {
    {cudaLaunchKernel, "cudaLaunchKernel", NULL, 0},
    {cudaLaunchKernel_ptsz, "cudaLaunchKernel_ptsz", CU_STREAM_PER_THREAD, 0},
    {cudaLaunchCooperativeKernel, "cudaLaunchCooperativeKernel", NULL, 1},
    {cudaLaunchCooperativeKernel_ptsz, "cudaLaunchCooperativeKernel_ptsz", CU_STREAM_PER_THREAD, 1},
};

TEST_LOOP(each_form_of_launch_keeps_its_shape_and_its_stream, 4)
{
    model_start("12.9", "12.0", "bridge");
    const dim3 grid = {1, 2, 3}, block = {4, 5, 6};
    void *arguments[1];
    CUlaunchConfig got;
    copy_argument("cuLaunchKernelEx", 0, &got, sizeof got);
    ck_assert_works(launches[_i].launch(LIBRARY_KERNEL, grid, block, arguments, 7, NULL));
    ck_assert(got.gridDimY == 2 && got.blockDimY == 5 && got.sharedMemBytes == 7);
    ck_assert_ptr_eq(got.hStream, launches[_i].null_stream);
    ck_assert_uint_eq(got.numAttrs, launches[_i].attributes);
    ASSERT_SENT("cuLaunchKernelEx", 1, LIBRARY_FUNCTION, (uintptr_t)arguments);

    ck_assert_works(launches[_i].launch(HOST_KERNEL, grid, block, arguments, 7, STREAM(8)));
    ASSERT_SENT(launches[_i].name, 5, (uintptr_t)arguments, 7, 8);
}

TEST(a_name_and_a_parameter_are_the_functions)
{
    model_start("12.9", "12.0", "bridge");
    const char *name;
    size_t offset, size;
    ck_assert_works(cudaFuncGetName(&name, LIBRARY_KERNEL));
    ASSERT_SENT("cuFuncGetName", 0, (uintptr_t)&name, LIBRARY_FUNCTION);
    ck_assert_works(cudaFuncGetParamInfo(LIBRARY_KERNEL, 3, &offset, &size));
    ASSERT_SENT("cuFuncGetParamInfo", 0, LIBRARY_FUNCTION, 3, (uintptr_t)&offset, (uintptr_t)&size);
}

TEST(occupancy_is_asked_of_the_function)
{
    model_start("12.9", "12.0", "bridge");
    int count;
    size_t bytes;
    ck_assert_works(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, LIBRARY_KERNEL, 3, 4));
    ASSERT_SENT("cuOccupancyMaxActiveBlocksPerMultiprocessor", 0, (uintptr_t)&count,
                LIBRARY_FUNCTION, 3, 4);
    ck_assert_works(
        cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&count, LIBRARY_KERNEL, 3, 4, 1));
    ASSERT_SENT("cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", 0, (uintptr_t)&count,
                LIBRARY_FUNCTION, 3, 4, 1);
    ck_assert_works(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, LIBRARY_KERNEL, 3, 4));
    ASSERT_SENT("cuOccupancyAvailableDynamicSMemPerBlock", 0, (uintptr_t)&bytes, LIBRARY_FUNCTION,
                3, 4);

    cudaLaunchConfig_t launch = {.gridDim = {1, 1, 1}, .blockDim = {1, 1, 1}};
    ck_assert_works(cudaOccupancyMaxActiveClusters(&count, LIBRARY_KERNEL, &launch));
    ASSERT_SENT("cuOccupancyMaxActiveClusters", 0, (uintptr_t)&count, LIBRARY_FUNCTION);
    ck_assert_works(cudaOccupancyMaxPotentialClusterSize(&count, LIBRARY_KERNEL, &launch));
    ASSERT_SENT("cuOccupancyMaxPotentialClusterSize", 0, (uintptr_t)&count, LIBRARY_FUNCTION);
}

TEST(a_kernel_node_gets_the_function)
{
    model_start("12.9", "12.0", "bridge");
    struct cudaKernelNodeParams given = {(void *)LIBRARY_KERNEL, {1, 2, 3}, {4, 5, 6}, 7, 0, 0};
    CUDA_KERNEL_NODE_PARAMS got[3] = {0};
    cudaGraphNode_t node, after[2] = {NODE, NODE};

    copy_argument("cuGraphAddKernelNode_v2", 4, &got[0], sizeof *got);
    ck_assert_works(cudaGraphAddKernelNode(&node, GRAPH, after, 2, &given));
    ASSERT_SENT("cuGraphAddKernelNode_v2", 0, (uintptr_t)&node, (uintptr_t)GRAPH, (uintptr_t)after,
                2);
    copy_argument("cuGraphKernelNodeSetParams_v2", 1, &got[1], sizeof *got);
    ck_assert_works(cudaGraphKernelNodeSetParams(NODE, &given));
    ASSERT_SENT("cuGraphKernelNodeSetParams_v2", 0, (uintptr_t)NODE);
    copy_argument("cuGraphExecKernelNodeSetParams_v2", 2, &got[2], sizeof *got);
    ck_assert_works(cudaGraphExecKernelNodeSetParams(EXECUTABLE, NODE, &given));
    ASSERT_SENT("cuGraphExecKernelNodeSetParams_v2", 0, (uintptr_t)EXECUTABLE, (uintptr_t)NODE);

    for (int at = 0; at < 3; at++)
        ck_assert(got[at].func == (void *)LIBRARY_FUNCTION && got[at].gridDimZ == 3 &&
                  got[at].blockDimZ == 6 && got[at].sharedMemBytes == 7);
}

TEST(a_node_of_any_type_keeps_its_place)
{
    model_start("12.9", "12.0", "bridge");
    struct cudaGraphNodeParams given = {.kernel.func = (void *)LIBRARY_KERNEL};
    cudaGraphNode_t node, after[2] = {NODE, NODE};
    cudaGraphEdgeData edges[2] = {0};
    ck_assert_works(cudaGraphAddNode_v2(&node, GRAPH, after, edges, 2, &given));
    ASSERT_SENT("cuGraphAddNode_v2", 0, (uintptr_t)&node, (uintptr_t)GRAPH, (uintptr_t)after,
                (uintptr_t)edges, 2);
    ck_assert_works(cudaGraphExecNodeSetParams(EXECUTABLE, NODE, &given));
    ASSERT_SENT("cuGraphExecNodeSetParams", 0, (uintptr_t)EXECUTABLE, (uintptr_t)NODE);
}
