/* Values that came after 13.0. No packaged driver has those of 13.3 on, so no GPU test sees them.
 */
#include "model.h"

#include <string.h>

TEST(the_shared_memory_mode_has_another_number_in_the_driver)
{
    model_start("13.5", "13.3", "bridge");
    ck_assert_works(cudaFuncSetAttribute(HOST_KERNEL, cudaFuncAttributeSharedMemoryMode, 2));
    ASSERT_SENT("cuFuncSetAttribute", 0, FUNCTION, CU_FUNC_ATTRIBUTE_SHARED_MEMORY_MODE, 2);
    ck_assert_works(cudaKernelSetAttributeForDevice((cudaKernel_t)LIBRARY_KERNEL,
                                                    cudaFuncAttributeSharedMemoryMode, 2, 1));
    ASSERT_SENT("cuKernelSetAttribute", 0, CU_FUNC_ATTRIBUTE_SHARED_MEMORY_MODE, 2);
}

TEST_LOOP(later_fields_are_the_drivers_or_have_their_defaults, 2)
{
    model_start(_i ? "13.5" : "13.2", "13.0", "bridge");
    struct cudaFuncAttributes function;
    memset(&function, 0xee, sizeof function);
    ck_assert_works(cudaFuncGetAttributes(&function, HOST_KERNEL));
    ck_assert_int_eq(function.deviceNodeUpdateStatus,
                     _i ? 100 + CU_FUNC_ATTRIBUTE_DEVICE_NODE_UPDATE_SUPPORTED : 0);
    ck_assert_int_eq(function.sharedMemoryMode,
                     _i ? 100 + CU_FUNC_ATTRIBUTE_SHARED_MEMORY_MODE : 0);

    struct cudaPointerAttributes pointer = {0};
    fill_argument("cuPointerGetAttribute", 0, 0, &(int){3}, sizeof(int));
    ck_assert_works(cudaPointerGetAttributes(&pointer, &model));
    ck_assert_int_eq(pointer.localityDomainOrdinal, _i ? 3 : -1);
}

TEST(a_node_with_later_fields_goes_to_the_driver_with_its_edges)
{
    model_start("13.5", "13.0", "bridge");
    cudaGraphEdgeData edge = {0};
    CUgraphNodeParams got;
    struct cudaGraphNodeParams node = {.kernel.func = (void *)HOST_KERNEL};
    copy_argument("cuGraphAddNode_v2", 5, &got, sizeof got);
    ck_assert_works(cudaGraphAddNode(NULL, NULL, NULL, &edge, 1, &node));
    ASSERT_SENT("cudaGraphAddNode", 3, (uintptr_t)&edge, 1, (uintptr_t)&node);
    node.kernel.functionType = cudaKernelFunctionTypeDeviceEntry;
    ck_assert_works(cudaGraphAddNode(NULL, NULL, NULL, &edge, 1, &node));
    ASSERT_SENT("cuGraphAddNode_v2", 3, (uintptr_t)&edge, 1);
    ck_assert(got.kernel.func == (void *)FUNCTION && !got.kernel.ctx);

    node = (struct cudaGraphNodeParams){.type = cudaGraphNodeTypeMemcpyBatch,
                                        .memcpyBatch.numAttrs = 2};
    ck_assert_works(cudaGraphAddNode(NULL, NULL, NULL, NULL, 0, &node));
    ck_assert(got.memcpyBatch.numAttrs == 2 && got.memcpyBatch.ctx == (void *)CONTEXT);
    node.memcpyBatch.ctx = (cudaExecutionContext_t)&model;
    ck_assert_works(cudaGraphAddNode(NULL, NULL, NULL, NULL, 0, &node));
    ck_assert_ptr_eq(got.memcpyBatch.ctx, &model);
}

/* Drivers refuse a version above their own from 13.0. */
TEST(a_later_name_is_looked_up_as_far_as_the_driver_goes)
{
    model_start("13.2", "13.0", "bridge");
    void *address = NULL;
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    ck_assert_works(cudaGetDriverEntryPoint("cuGraphGetId", &address, 0, NULL));
    ASSERT_SENT("cuGetProcAddress_v2", 2, 13020);
}

/* Every number that the driver could give, so that a type which only the driver has stays an error.
 */
TEST_LOOP(a_node_has_a_type_only_where_the_newest_runtime_names_one, 20)
{
    model_start("13.5", "13.0", "bridge");
    model.failing = "cudaGraphNodeGetType";
    model.failure = cudaErrorUnknown;
    fill_argument("cuGraphNodeGetType", 1, 0, &_i, sizeof _i);
    bool is_named = _i <= cudaGraphNodeTypeMemFree || _i == cudaGraphNodeTypeConditional ||
                    _i == cudaGraphNodeTypeMemcpyBatch || _i == cudaGraphNodeTypeReserved16 ||
                    _i == cudaGraphNodeTypeExternalEngine;
    enum cudaGraphNodeType type = cudaGraphNodeTypeCount;
    ck_assert_fails(cudaGraphNodeGetType(NULL, &type), is_named ? cudaSuccess : cudaErrorUnknown);
    ck_assert_int_eq(type, is_named ? _i : cudaGraphNodeTypeCount);
}
