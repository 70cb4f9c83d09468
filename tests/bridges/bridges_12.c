/* What the hand-written bridges and the emulated batches of CUDA 12 send to the driver. */
#include "model.h"

static const dim3 one = {1, 1, 1};

TEST(only_a_library_kernel_is_launched_by_the_driver)
{
    model_start("12.9", "12.0", "bridge");
    ck_assert_works(cudaLaunchKernel(HOST_KERNEL, one, one, NULL, 0, NULL));
    ck_assert_int_eq(times_called("cudaGetFuncBySymbol"), 0);
    ck_assert_works(cudaLaunchKernel(HOST_KERNEL, one, one, NULL, 5, STREAM(8)));
    ck_assert(times_called("cudaLaunchKernel") == 2 && argument("cudaLaunchKernel", 7) == 8);

    CUlaunchConfig got;
    copy_argument("cuLaunchKernelEx", 0, &got, sizeof got);
    ck_assert_works(cudaLaunchCooperativeKernel(LIBRARY_KERNEL, (dim3){1, 2, 3}, (dim3){4, 5, 6},
                                                NULL, 7, STREAM(8)));
    ck_assert(got.gridDimZ == 3 && got.blockDimZ == 6 && got.sharedMemBytes == 7 &&
              got.numAttrs == 1);
    ck_assert_uint_eq(argument("cuLaunchKernelEx", 1), LIBRARY_FUNCTION);
}

TEST(a_library_kernel_leaves_an_earlier_error_alone)
{
    model_start("12.9", "12.0", "bridge");
    ck_assert_int_eq(cudaFree(&model), cudaErrorInvalidValue);
    ck_assert_int_eq(cudaFuncSetAttribute(LIBRARY_KERNEL, 8, 9), cudaSuccess);
    ck_assert_int_eq(cudaGetLastError(), cudaErrorInvalidValue);
    ck_assert_uint_eq(argument("cuFuncSetAttribute", 0), LIBRARY_FUNCTION);
}

TEST(function_attributes_fill_their_own_fields)
{
    model_start("12.9", "12.0", "bridge");
    struct cudaFuncAttributes got;
    ck_assert_works(cudaFuncGetAttributes(&got, LIBRARY_KERNEL));
    ck_assert_int_eq(got.localSizeBytes, 100 + CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
    ck_assert_int_eq(got.maxThreadsPerBlock, 100 + CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    ck_assert_int_eq(got.nonPortableClusterSizeAllowed,
                     100 + CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED);
}

TEST(a_node_gains_its_function_or_context)
{
    model_start("12.9", "12.0", "bridge");
    CUgraphNodeParams got;
    struct cudaGraphNodeParams node = {
        .kernel = {(void *)HOST_KERNEL, {1, 2, 3}, one, 4, NULL, NULL}};
    copy_argument("cuGraphNodeSetParams", 1, &got, sizeof got);
    ck_assert_works(cudaGraphNodeSetParams(NULL, &node));
    ck_assert(got.kernel.func == (void *)FUNCTION && got.kernel.gridDimZ == 3 && !got.kernel.kern);
    node = (struct cudaGraphNodeParams){.type = cudaGraphNodeTypeMemset, .memset.height = 5};
    ck_assert_works(cudaGraphNodeSetParams(NULL, &node));
    ck_assert(got.memset.ctx == (void *)CONTEXT && got.memset.height == 5);
    node = (struct cudaGraphNodeParams){.type = cudaGraphNodeTypeMemcpy};
    ck_assert_works(cudaGraphNodeSetParams(NULL, &node));
    ck_assert(got.memcpy.copyCtx == (void *)CONTEXT && times_called("cuGraphDestroy") == 1);
    node.type = (enum cudaGraphNodeType)CU_GRAPH_NODE_TYPE_BATCH_MEM_OP;
    ck_assert_fails(cudaGraphNodeSetParams(NULL, &node), cudaErrorInvalidValue);
}

TEST(a_conditional_node_gives_back_its_bodies)
{
    model_start("12.9", "12.0", "bridge");
    CUgraph bodies[1], *from_driver = bodies;
    fill_argument("cuGraphAddNode", 4, offsetof(CUgraphNodeParams, conditional.phGraph_out),
                  &from_driver, sizeof from_driver);
    struct cudaGraphNodeParams node = {.type = cudaGraphNodeTypeConditional, .conditional.size = 1};
    ck_assert_works(cudaGraphAddNode(&(cudaGraphNode_t){0}, NULL, NULL, 0, &node));
    ck_assert_ptr_eq(node.conditional.phGraph_out, bodies);
}

TEST(elapsed_time_runs_from_start_to_end)
{
    model_start("12.9", "12.0", "bridge");
    float milliseconds;
    cudaEvent_t start = (cudaEvent_t)1, end = (cudaEvent_t)2;
    ck_assert_works(cudaEventElapsedTime_v2(&milliseconds, start, end));
    ck_assert_ptr_eq((void *)argument("cuEventElapsedTime_v2", 0), &milliseconds);
    ck_assert_ptr_eq((void *)argument("cuEventElapsedTime_v2", 1), start);
    ck_assert_ptr_eq((void *)argument("cuEventElapsedTime_v2", 2), end);
    ck_assert_fails(cudaEventElapsedTime_v2(NULL, start, end), cudaErrorInvalidValue);
}

/* Programs poll for it, and then check the last error. */
TEST(not_ready_is_an_answer_and_not_an_error)
{
    model_start("12.9", "12.0", "bridge");
    model.failing = "cuEventElapsedTime_v2";
    model.failure = CUDA_ERROR_NOT_READY;
    ck_assert_int_eq(cudaEventElapsedTime_v2(&(float){0}, NULL, NULL), cudaErrorNotReady);
    ck_assert_int_eq(cudaGetLastError(), cudaSuccess);
}

TEST(an_emulated_batch_waits_where_the_order_needs_it)
{
    model_start("12.0", "12.0", "emulate");
    void *device;
    ck_assert_works(cudaMalloc(&device, 4));
    void *to[] = {device, device}, *from[] = {device, &model};
    size_t sizes[] = {3, 4}, start = 0, failed = 9;
    struct cudaMemcpyAttributes order = {.srcAccessOrder = cudaMemcpySrcAccessOrderAny};
    ck_assert_works(
        cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &start, 1, &failed, STREAM(8)));
    ck_assert(times_called("cuMemcpyAsync") == 2 && argument("cuMemcpyAsync", 2) == 4);
    ck_assert_int_eq(times_called("cuStreamSynchronize"), 0);
    order.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    ck_assert_works(
        cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &start, 1, &failed, STREAM(8)));
    ck_assert_int_eq(times_called("cuStreamSynchronize"), 1);
    model.failing = "cuMemcpyAsync";
    model.failure = CUDA_ERROR_INVALID_VALUE;
    ck_assert_fails(cudaMemcpyBatchAsync(to, from, sizes, 2, &order, &start, 1, &failed, STREAM(8)),
                    cudaErrorInvalidValue);
    ck_assert_uint_eq(failed, 0);
}
