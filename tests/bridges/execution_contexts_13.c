/* What execution contexts, and the nodes that name one, send to the driver. */
#include "model.h"

#include <string.h>

#define GREEN ((cudaExecutionContext_t)GREEN_CONTEXT)
#define PRIMARY ((cudaExecutionContext_t)CONTEXT)
#define DESCRIPTION ((cudaDevResourceDesc_t)0xd0)
#define EVENT ((cudaEvent_t)0xe0)
#define GRAPH ((cudaGraph_t)0x60)
#define NODE ((cudaGraphNode_t)0x70)

TEST(a_green_context_is_made_and_destroyed_with_no_current_one)
{
    model_start("13.0", "13.0", "bridge");
    cudaDevResource resources[2];
    cudaDevResourceDesc_t description;
    cudaExecutionContext_t context = NULL;
    ck_assert_works(cudaDevResourceGenerateDesc(&description, resources, 2));
    ASSERT_SENT("cuDevResourceGenerateDesc", 0, (uintptr_t)&description, (uintptr_t)resources, 2);
    ck_assert_works(cudaGreenCtxCreate(&context, DESCRIPTION, 3, 0));
    ASSERT_SENT("cuGreenCtxCreate", 1, (uintptr_t)DESCRIPTION, 3, CU_GREEN_CTX_DEFAULT_STREAM);
    ck_assert_ptr_eq(context, GREEN);
    ck_assert_works(cudaExecutionCtxDestroy(context));
    ASSERT_SENT("cuGreenCtxDestroy", 0, GREEN_CONTEXT);
    ck_assert(!model.has_context);
}

TEST(bad_arguments_do_not_reach_the_driver)
{
    model_start("13.0", "13.0", "bridge");
    cudaDevResource resource;
    cudaDevResourceDesc_t description;
    cudaExecutionContext_t context;
    ck_assert_fails(cudaDevResourceGenerateDesc(&description, &resource, 0), cudaErrorInvalidValue);
    ck_assert_fails(cudaGreenCtxCreate(&context, DESCRIPTION, 0, 1), cudaErrorInvalidValue);
    ck_assert_fails(cudaGreenCtxCreate(NULL, DESCRIPTION, 0, 0), cudaErrorInvalidValue);
    ck_assert_fails(cudaExecutionCtxDestroy(PRIMARY), cudaErrorInvalidValue);
    ck_assert_int_eq(times_called("cuDevResourceGenerateDesc") + times_called("cuGreenCtxCreate") +
                         times_called("cuGreenCtxDestroy"),
                     0);
}

TEST(a_green_context_that_cannot_be_given_is_destroyed)
{
    model_start("13.0", "13.0", "bridge");
    model.failing = "cuCtxFromGreenCtx";
    model.failure = CUDA_ERROR_OUT_OF_MEMORY;
    cudaExecutionContext_t context;
    ck_assert_fails(cudaGreenCtxCreate(&context, DESCRIPTION, 0, 0), cudaErrorMemoryAllocation);
    ASSERT_SENT("cuGreenCtxDestroy", 0, GREEN_CONTEXT);
}

TEST(only_the_runtime_holds_the_primary_context)
{
    model_start("13.0", "13.0", "bridge");
    cudaExecutionContext_t context = NULL;
    ck_assert_works(cudaDeviceGetExecutionCtx(&context, 3));
    ck_assert_ptr_eq(context, PRIMARY);
    ASSERT_SENT("cudaInitDevice", 0, 3, 0, 0);
    ASSERT_SENT("cuDevicePrimaryCtxRetain", 1, 3);
    ASSERT_SENT("cuDevicePrimaryCtxRelease_v2", 0, 3);
    model.failing = "cudaInitDevice";
    model.failure = cudaErrorInvalidDevice;
    ck_assert_fails(cudaDeviceGetExecutionCtx(&context, 9), cudaErrorInvalidDevice);
    ck_assert_int_eq(times_called("cuDevicePrimaryCtxRetain"), 1);
}

/* The driver would take NULL for the current context. */
TEST_LOOP(each_call_names_its_context_and_refuses_null, 2)
{
    model_start("13.0", "13.0", "bridge");
    cudaExecutionContext_t context = _i ? GREEN : NULL;
    int status = _i ? cudaSuccess : cudaErrorInvalidValue, device;
    unsigned long long id;
    cudaDevResource resource;
    cudaStream_t stream;
    ck_assert_fails(cudaExecutionCtxGetDevice(&device, context), status);
    ck_assert_fails(cudaExecutionCtxGetId(context, &id), status);
    ck_assert_fails(cudaExecutionCtxGetDevResource(context, &resource, cudaDevResourceTypeSm),
                    status);
    ck_assert_fails(cudaExecutionCtxSynchronize(context), status);
    ck_assert_fails(cudaExecutionCtxRecordEvent(context, EVENT), status);
    ck_assert_fails(cudaExecutionCtxWaitEvent(context, EVENT), status);
    ck_assert_fails(cudaExecutionCtxStreamCreate(&stream, context, 0, 3), status);
    if (!context)
        return;
    ASSERT_SENT("cuCtxGetDevice_v2", 0, (uintptr_t)&device, GREEN_CONTEXT);
    ASSERT_SENT("cuCtxGetId", 0, GREEN_CONTEXT, (uintptr_t)&id);
    ASSERT_SENT("cuCtxGetDevResource", 0, GREEN_CONTEXT, (uintptr_t)&resource,
                CU_DEV_RESOURCE_TYPE_SM);
    ASSERT_SENT("cuCtxSynchronize_v2", 0, GREEN_CONTEXT);
    ASSERT_SENT("cuCtxRecordEvent", 0, GREEN_CONTEXT, (uintptr_t)EVENT);
    ASSERT_SENT("cuCtxWaitEvent", 0, GREEN_CONTEXT, (uintptr_t)EVENT);
    ASSERT_SENT("cuGreenCtxStreamCreate", 0, (uintptr_t)&stream, GREEN_CONTEXT,
                CU_STREAM_NON_BLOCKING, 3);
}

TEST(a_context_that_a_reset_ended_is_not_revived)
{
    model_start("13.0", "13.0", "bridge");
    model.is_context_inactive = true;
    ck_assert_fails(cudaExecutionCtxSynchronize(PRIMARY), cudaErrorContextIsDestroyed);
    ck_assert(model.is_context_inactive);
}

TEST_LOOP(a_stream_of_the_primary_context_leaves_the_current_one_as_it_was, 2)
{
    model_start("13.0", "13.0", "bridge");
    model.failing = "cuStreamCreateWithPriority";
    model.failure = _i ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_SUCCESS;
    cudaStream_t stream;
    ck_assert_fails(cudaExecutionCtxStreamCreate(&stream, PRIMARY, 0, 3), model.failure);
    ASSERT_SENT("cuCtxPushCurrent_v2", 0, CONTEXT);
    ASSERT_SENT("cuStreamCreateWithPriority", 0, (uintptr_t)&stream, CU_STREAM_DEFAULT, 3);
    ck_assert_int_eq(times_called("cuCtxPopCurrent_v2"), 1);
}

TEST(a_condition_is_in_the_context_given_or_the_current_one)
{
    model_start("13.0", "13.0", "bridge");
    model.has_context = true;
    cudaGraphConditionalHandle handle;
    ck_assert_works(cudaGraphConditionalHandleCreate_v2(&handle, GRAPH, GREEN, 5, 1));
    ASSERT_SENT("cuGraphConditionalHandleCreate", 0, (uintptr_t)&handle, (uintptr_t)GRAPH,
                GREEN_CONTEXT, 5, 1);
    ck_assert_works(cudaGraphConditionalHandleCreate_v2(&handle, GRAPH, NULL, 5, 1));
    ASSERT_SENT("cuGraphConditionalHandleCreate", 2, CONTEXT);
}

/* With a function, the driver would ignore the context. */
TEST_LOOP(a_kernel_node_with_a_context_gives_a_kernel_and_no_function, 2)
{
    model_start("13.0", "13.0", "bridge");
    void *handle = _i ? (void *)LIBRARY_FUNCTION : (void *)HOST_KERNEL;
    struct cudaGraphNodeParams node = {
        .kernel = {.func = handle, .sharedMemBytes = 5, .ctx = GREEN}};
    CUgraphNodeParams got;
    copy_argument("cuGraphExecNodeSetParams", 2, &got, sizeof got);
    ck_assert_works(cudaGraphExecNodeSetParams(NULL, NODE, &node));
    ck_assert_ptr_null(got.kernel.func);
    ck_assert_ptr_eq(got.kernel.kern, _i ? handle : LIBRARY_KERNEL);
    ck_assert_ptr_eq(got.kernel.ctx, GREEN);
    ck_assert_uint_eq(got.kernel.sharedMemBytes, 5);

    model.failing = "cudaGetKernel";
    model.failure = cudaErrorNoKernelImageForDevice;
    ck_assert_fails(cudaGraphExecNodeSetParams(NULL, NODE, &node), cudaErrorNoKernelImageForDevice);
}

#define CONTEXT_FIELD(type, field, before, since)                                                  \
    {                                                                                              \
        cudaGraphNodeType##type, offsetof(struct cudaGraphNodeParams, field.ctx), before, since    \
    }
static const struct {
    enum cudaGraphNodeType type;
    size_t offset;
    const char *before, *since;
} fields[] = {
    CONTEXT_FIELD(Memcpy, memcpy, "13.0", "13.1"),
    CONTEXT_FIELD(Memset, memset, "13.0", "13.1"),
    CONTEXT_FIELD(Conditional, conditional, "13.0", "13.1"),
    CONTEXT_FIELD(Host, host, "13.3", "13.4"),
    CONTEXT_FIELD(EventRecord, eventRecord, "13.3", "13.4"),
    CONTEXT_FIELD(ExtSemaphoreSignal, extSemSignal, "13.3", "13.4"),
    CONTEXT_FIELD(ExtSemaphoreWait, extSemWait, "13.3", "13.4"),
};

TEST_LOOP(a_context_goes_to_the_driver_where_the_runtime_would_not_see_it,
          2 * sizeof fields / sizeof *fields)
{
    bool is_known = _i % 2;
    size_t offset = fields[_i / 2].offset;
    model_start("13.5", is_known ? fields[_i / 2].since : fields[_i / 2].before, "bridge");
    struct cudaGraphNodeParams node;
    memset(&node, 0, sizeof node);
    node.type = fields[_i / 2].type;
    *(cudaExecutionContext_t *)((char *)&node + offset) = GREEN;
    uintptr_t got[sizeof node / sizeof(uintptr_t)] = {0};
    copy_argument("cuGraphNodeSetParams", 1, got, sizeof got);
    ck_assert_works(cudaGraphNodeSetParams(NODE, &node));
    ck_assert_int_eq(times_called("cudaGraphNodeSetParams"), is_known);
    ck_assert_uint_eq(got[offset / sizeof *got], is_known ? 0 : GREEN_CONTEXT);
}

static struct cudaGraphNodeParams query(const CUgraphNodeParams *in_driver, int status)
{
    struct cudaGraphNodeParams found;
    memset(&found, 0xee, sizeof found);
    fill_argument("cuGraphNodeGetParams", 1, 0, in_driver, sizeof *in_driver);
    ck_assert_fails(cudaGraphNodeGetParams(NODE, &found), status);
    return found;
}

TEST_LOOP(a_kernel_with_no_host_address_is_described_by_its_handle, 2)
{
    model_start("13.2", "13.0", "bridge");
    model.failing = "cudaGraphKernelNodeGetParams";
    model.failure = cudaErrorInvalidDeviceFunction;
    CUgraphNodeParams stored = {.kernel = {.func = (CUfunction)LIBRARY_FUNCTION,
                                           .gridDimY = 6,
                                           .kern = _i ? (CUkernel)LIBRARY_KERNEL : NULL,
                                           .ctx = (CUcontext)GREEN}};
    struct cudaKernelNodeParamsV2 found = query(&stored, cudaSuccess).kernel;
    ck_assert_ptr_eq(found.func, _i ? LIBRARY_KERNEL : (void *)LIBRARY_FUNCTION);
    ck_assert_int_eq(found.functionType,
                     _i ? cudaKernelFunctionTypeKernel : cudaKernelFunctionTypeFunction);
    ck_assert(found.ctx == GREEN && found.gridDim.y == 6);
}

TEST(a_copy_is_described_with_nothing_of_the_drivers_form_left)
{
    model_start("13.2", "13.0", "bridge");
    CUgraphNodeParams stored = {.type = CU_GRAPH_NODE_TYPE_MEMCPY,
                                .memcpy = {.copyCtx = (CUcontext)GREEN, .copyParams.Depth = 1}};
    struct cudaGraphNodeParams found = query(&stored, cudaSuccess);
    ASSERT_SENT("cudaGraphMemcpyNodeGetParams", 0, (uintptr_t)NODE);
    ck_assert_ptr_eq(found.memcpy.ctx, GREEN);
    for (size_t at = sizeof found.memcpy / 8; at < sizeof found.reserved1 / 8; at++)
        ck_assert_int_eq(found.reserved1[at], 0);
}

TEST(a_node_that_only_the_driver_has_is_not_described)
{
    model_start("13.2", "13.0", "bridge");
    CUgraphNodeParams stored = {.type = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP};
    ck_assert_uint_eq(query(&stored, cudaErrorInvalidValue).type, 0xeeeeeeee);
}

/* The fake runtime writes nothing, so the type that it "gives" is the one that was there. */
TEST_LOOP(what_a_runtime_leaves_out_of_a_description_comes_from_the_driver, 3)
{
    enum { HOST, BATCH, KERNEL };
    model_start("13.5", "13.2", "bridge");
    model.failing = "cudaGraphNodeGetParams";
    model.failure = _i == BATCH ? cudaErrorInvalidValue : cudaSuccess;
    CUgraphNodeParams stored = {.type = _i == BATCH ? CU_GRAPH_NODE_TYPE_MEMCPY_BATCH
                                                    : CU_GRAPH_NODE_TYPE_HOST,
                                .host.syncMode = 1};
    struct cudaGraphNodeParams found = {.type = _i == HOST ? cudaGraphNodeTypeHost
                                                           : cudaGraphNodeTypeKernel};
    fill_argument("cuGraphNodeGetParams", 1, 0, &stored, sizeof stored);
    ck_assert_works(cudaGraphNodeGetParams(NODE, &found));
    ck_assert_int_eq(memcmp(found.reserved1, stored.reserved1, sizeof found.reserved1) == 0,
                     _i != KERNEL);
}
