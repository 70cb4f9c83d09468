/* Values that came after 12.0, on runtimes that predate them. */
#include "model.h"

#define NODE ((cudaGraphNode_t)0x80)

cudaError_t cudaGraphInstantiateWithParams_ptsz(cudaGraphExec_t *, cudaGraph_t,
                                                cudaGraphInstantiateParams *);

TEST_LOOP(a_carveout_goes_to_the_driver_before_12_5, 2)
{
    model_start("12.9", _i ? "12.5" : "12.4", "bridge");
    cudaLaunchAttributeValue value = {.sharedMemCarveout = 50};
    ck_assert_works(cudaGraphKernelNodeSetAttribute(
        NODE, cudaLaunchAttributePreferredSharedMemoryCarveout, &value));
    ASSERT_SENT(_i ? "cudaGraphKernelNodeSetAttribute" : "cuGraphKernelNodeSetAttribute", 0,
                (uintptr_t)NODE, CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                (uintptr_t)&value);
}

TEST_LOOP(a_node_goes_to_the_driver_only_if_the_runtime_predates_it, 3)
{
    static const char *const runtimes[] = {"12.2", "12.8", "12.9"};
    model_start("12.9", runtimes[_i], "bridge");
    struct cudaGraphNodeParams nodes[] = {
        {.type = cudaGraphNodeTypeConditional},
        {.type = cudaGraphNodeTypeGraph, .graph.ownership = cudaGraphChildGraphOwnershipMove},
        {.type = cudaGraphNodeTypeGraph}};
    for (int at = 0; at < 3; at++)
        ck_assert_works(cudaGraphAddNode(&(cudaGraphNode_t){0}, NULL, NULL, 0, &nodes[at]));
    ck_assert_int_eq(times_called("cuGraphAddNode"), 2 - _i);
    ck_assert_int_eq(times_called("cudaGraphAddNode"), 1 + _i);
}

TEST(a_later_device_flag_joins_those_that_the_runtime_stored)
{
    model_start("12.9", "12.0", "bridge");
    const unsigned stored = CU_CTX_SCHED_YIELD;
    fill_argument("cuDevicePrimaryCtxGetState", 1, 0, &stored, sizeof stored);
    ck_assert_works(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceSyncMemops));
    ASSERT_SENT("cudaSetDeviceFlags", 0, cudaDeviceScheduleYield);
    ASSERT_SENT("cuDevicePrimaryCtxSetFlags_v2", 0, 0, CU_CTX_SCHED_YIELD | CU_CTX_SYNC_MEMOPS);
    ck_assert_works(cudaInitDevice(1, cudaDeviceSyncMemops, 0));
    ck_assert_int_eq(times_called("cuDevicePrimaryCtxSetFlags_v2"), 1);
    ck_assert_works(cudaInitDevice(1, cudaDeviceSyncMemops, cudaInitDeviceFlagsAreValid));
    ASSERT_SENT("cuDevicePrimaryCtxSetFlags_v2", 0, 1);
}

TEST(a_name_that_the_runtime_misses_is_looked_up_in_the_whole_major)
{
    model_start("12.9", "12.2", "bridge");
    void *address = &model;
    ck_assert_works(cudaGetDriverEntryPoint("cuInit", &address, 0, NULL));
    ck_assert_int_eq(times_called("cuGetProcAddress_v2"), 0);
    address = NULL;
    ck_assert_works(cudaGetDriverEntryPoint("cuGreenCtxCreate", &address, 0, NULL));
    ck_assert(int_argument("cuGetProcAddress_v2", 2) >= 12090 &&
              int_argument("cuGetProcAddress_v2", 2) < 13000);
}

TEST_LOOP(the_programs_own_kernel_has_the_drivers_handle, 2)
{
    model_start("12.9", _i ? "12.6" : "12.0", "bridge");
    cudaKernel_t kernel;
    ck_assert_fails(cudaGetKernel(&kernel, &model), cudaErrorInvalidDeviceFunction);
    ck_assert_works(cudaGetKernel(&kernel, HOST_KERNEL));
    ck_assert_ptr_eq(kernel, (void *)FUNCTION);

    const void *in_node = LIBRARY_KERNEL;
    fill_argument("cuGraphKernelNodeGetParams_v2", 1, offsetof(CUDA_KERNEL_NODE_PARAMS, kern),
                  &in_node, sizeof in_node);
    ck_assert_works(cudaGetKernel(&kernel, HOST_KERNEL));
    ck_assert_ptr_eq(kernel, LIBRARY_KERNEL);
    ck_assert_int_eq(times_called("cuGraphDestroy"), times_called("cuGraphCreate"));
    ck_assert_works(cudaKernelSetAttributeForDevice(kernel, 8, 9, 1));
    ASSERT_SENT("cuKernelSetAttribute", 0, 8, 9, (uintptr_t)LIBRARY_KERNEL, 1);
}

TEST(instantiation_with_per_thread_streams_needs_no_newer_driver)
{
    model_start("12.9", "12.2", "bridge");
    cudaGraphInstantiateParams parameters = {0};
    model.failing = "cudaGraphInstantiateWithParams_ptsz";
    model.failure = cudaErrorCallRequiresNewerDriver;
    ck_assert_works(cudaGraphInstantiateWithParams_ptsz(NULL, NULL, &parameters));
    ASSERT_SENT("cuGraphInstantiateWithParams_ptsz", 2, (uintptr_t)&parameters);
}
