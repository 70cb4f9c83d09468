/* Values that came after 11.0, on runtimes that predate them. */
#include "model.h"

#include <string.h>

#define NODE ((cudaGraphNode_t)0x80)
#define ARRAY ((cudaArray_t)0x90)

__typeof__(cudaStreamWaitEvent) cudaStreamWaitEvent_ptsz;

static void refuse(const char *name, int status)
{
    model.failing = name;
    model.failure = status;
}

/* The last two have the value already, or are told not to serve it. */
TEST_LOOP(a_cluster_attribute_goes_to_the_driver_only_where_it_must, 4)
{
    static const char *const runtimes[] = {"11.0", "11.7", "11.8", "11.0"};
    model_start("11.8", runtimes[_i], _i == 3 ? "stub" : "bridge");
    for (int round = 0; round < 2; round++)
        ck_assert_works(
            cudaFuncSetAttribute(HOST_KERNEL, cudaFuncAttributePreferredSharedMemoryCarveout, 5));
    ck_assert_works(cudaFuncSetAttribute(HOST_KERNEL, cudaFuncAttributeRequiredClusterWidth, 2));
    ck_assert_int_eq(times_called("cudaFuncSetAttribute"), _i < 2 ? 2 : 3);
    if (_i < 2) {
        ASSERT_SENT("cuFuncSetAttribute", 0, FUNCTION, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, 2);
        refuse("cuFuncSetAttribute", CUDA_ERROR_INVALID_VALUE);
        ck_assert_fails(cudaFuncSetAttribute(HOST_KERNEL,
                                             cudaFuncAttributeClusterSchedulingPolicyPreference, 9),
                        cudaErrorInvalidValue);
    }
}

TEST(the_runtime_never_sees_a_launch_attribute_that_it_would_misread)
{
    model_start("11.8", "11.2", "bridge");
    cudaLaunchAttributeValue value = {.priority = -2};
    ck_assert_works(cudaGraphKernelNodeSetAttribute(NODE, cudaLaunchAttributeCooperative, &value));
    ck_assert_works(cudaGraphKernelNodeSetAttribute(NODE, cudaLaunchAttributePriority, &value));
    ASSERT_SENT("cuGraphKernelNodeSetAttribute", 0, (uintptr_t)NODE, CU_LAUNCH_ATTRIBUTE_PRIORITY,
                (uintptr_t)&value);
    ck_assert_works(
        cudaGraphKernelNodeGetAttribute(NODE, cudaLaunchAttributeClusterDimension, &value));
    ASSERT_SENT("cuGraphKernelNodeGetAttribute", 1, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
    ck_assert_fails(
        cudaGraphKernelNodeSetAttribute(NODE, cudaLaunchAttributeProgrammaticEvent, &value),
        cudaErrorInvalidValue);
    ck_assert_int_eq(times_called("cudaGraphKernelNodeSetAttribute"), 1);

    ck_assert_works(cudaStreamSetAttribute(NULL, cudaStreamAttributeSynchronizationPolicy, &value));
    ck_assert_fails(cudaStreamSetAttribute(NULL, cudaLaunchAttributePriority, &value),
                    cudaErrorInvalidValue);
    ck_assert_int_eq(times_called("cudaStreamSetAttribute"), 1);
}

TEST(an_external_wait_keeps_its_stream)
{
    model_start("11.8", "11.0", "bridge");
    ck_assert_works(cudaStreamWaitEvent(NULL, (cudaEvent_t)5, 0));
    ck_assert_int_eq(times_called("cuStreamWaitEvent"), 0);
    ck_assert_works(cudaStreamWaitEvent(NULL, (cudaEvent_t)5, cudaEventWaitExternal));
    ASSERT_SENT("cuStreamWaitEvent", 0, 0, 5, CU_EVENT_WAIT_EXTERNAL);
    ck_assert_works(cudaStreamWaitEvent_ptsz(NULL, (cudaEvent_t)5, cudaEventWaitExternal));
    ck_assert_ptr_eq((void *)argument("cuStreamWaitEvent", 0), CU_STREAM_PER_THREAD);
}

TEST(a_timeline_semaphore_reaches_the_driver_with_nothing_after_it)
{
    model_start("11.8", "11.1", "bridge");
    struct {
        struct cudaExternalSemaphoreHandleDesc handle;
        int next;
    } given = {{cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd, .handle.fd = 7}, -1};
    CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC got;
    copy_argument("cuImportExternalSemaphore", 1, &got, sizeof got);
    ck_assert_works(cudaImportExternalSemaphore(&(cudaExternalSemaphore_t){0}, &given.handle));
    ck_assert(got.type == CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD &&
              got.handle.fd == 7 && !got.reserved[1]);
}

TEST(a_later_node_has_its_type_and_one_of_the_drivers_own_has_none)
{
    model_start("11.8", "11.0", "bridge");
    CUgraphNodeType in_driver = CU_GRAPH_NODE_TYPE_MEM_ALLOC;
    enum cudaGraphNodeType type;
    fill_argument("cuGraphNodeGetType", 1, 0, &in_driver, sizeof in_driver);
    ck_assert_works(cudaGraphNodeGetType(NODE, &type));
    ck_assert_int_eq(times_called("cuGraphNodeGetType"), 0);
    refuse("cudaGraphNodeGetType", cudaErrorUnknown);
    ck_assert_works(cudaGraphNodeGetType(NODE, &type));
    ck_assert_int_eq(type, cudaGraphNodeTypeMemAlloc);
    in_driver = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP;
    ck_assert_fails(cudaGraphNodeGetType(NODE, &type), cudaErrorUnknown);
}

TEST(a_fill_of_memory_with_no_context_gets_the_current_one)
{
    model_start("11.8", "11.2", "bridge");
    struct cudaMemsetParams fill = {0};
    model.has_context = true;
    ck_assert_works(cudaGraphAddMemsetNode(NULL, NULL, NULL, 0, &fill));
    ck_assert_int_eq(times_called("cuGraphAddMemsetNode"), 0);
    refuse("cudaStreamQuery", cudaErrorInvalidResourceHandle);
    ck_assert_int_eq(cudaStreamQuery(NULL), cudaErrorInvalidResourceHandle);
    refuse("cudaGraphAddMemsetNode", cudaErrorInvalidValue);
    ck_assert_int_eq(cudaGraphAddMemsetNode(NULL, NULL, NULL, 0, &fill), cudaSuccess);
    ck_assert_int_eq(cudaGetLastError(), cudaErrorInvalidResourceHandle);
    ASSERT_SENT("cuGraphAddMemsetNode", 4, (uintptr_t)&fill, CONTEXT);
}

TEST(a_refused_update_has_the_drivers_reason)
{
    model_start("11.8", "11.2", "bridge");
    enum cudaGraphExecUpdateResult reason = cudaGraphExecUpdateError;
    const int in_driver = CU_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED;
    fill_argument("cuGraphExecUpdate", 3, 0, &in_driver, sizeof in_driver);
    refuse("cudaGraphExecUpdate", cudaErrorGraphExecUpdateFailure);
    ck_assert_fails(cudaGraphExecUpdate(NULL, NULL, NULL, &reason),
                    cudaErrorGraphExecUpdateFailure);
    ck_assert_int_eq(reason, cudaGraphExecUpdateErrorAttributesChanged);
}

static const struct cudaChannelFormatDesc compressed = {
    8, 8, 8, 8, cudaChannelFormatKindUnsignedBlockCompressed3};
static CUDA_ARRAY3D_DESCRIPTOR shape = {16, 8, 0, CU_AD_FORMAT_BC3_UNORM, 4, 0};

TEST(an_array_of_a_later_format_is_made_and_described)
{
    model_start("11.8", "11.2", "bridge");
    CUDA_ARRAY3D_DESCRIPTOR got;
    struct cudaChannelFormatDesc format = compressed;
    struct cudaExtent extent;
    copy_argument("cuArray3DCreate_v2", 1, &got, sizeof got);
    ck_assert_works(cudaMallocArray(&(cudaArray_t){0}, &format, 16, 8, cudaArrayTextureGather));
    ck_assert(got.Format == shape.Format && got.NumChannels == 4 && got.Height == 8 &&
              got.Flags == CUDA_ARRAY3D_TEXTURE_GATHER);
    format.w = 0;
    ck_assert_fails(cudaMallocArray(&(cudaArray_t){0}, &format, 16, 8, 0),
                    cudaErrorInvalidChannelDescriptor);
    fill_argument("cuArray3DGetDescriptor_v2", 0, 0, &shape, sizeof shape);
    ck_assert_works(cudaArrayGetInfo(&format, &extent, NULL, ARRAY));
    ck_assert_int_eq(times_called("cuArray3DGetDescriptor_v2"), 0);
    refuse("cudaArrayGetInfo", cudaErrorInvalidChannelDescriptor);
    ck_assert_works(cudaArrayGetInfo(&format, &extent, NULL, ARRAY));
    ck_assert(memcmp(&format, &compressed, sizeof format) == 0 && extent.width == 16);

    CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC mapped;
    copy_argument("cuExternalMemoryGetMappedMipmappedArray", 2, &mapped, sizeof mapped);
    ck_assert_works(cudaExternalMemoryGetMappedMipmappedArray(
        NULL, NULL,
        &(struct cudaExternalMemoryMipmappedArrayDesc){64, compressed, {16, 8, 0}, 0, 3}));
    ck_assert(mapped.offset == 64 && mapped.arrayDesc.Format == shape.Format &&
              mapped.numLevels == 3);
}

TEST(a_copy_counts_in_blocks_and_leaves_an_earlier_error_alone)
{
    model_start("11.8", "11.2", "bridge");
    CUDA_MEMCPY3D got;
    struct cudaMemcpy3DParms copy = {.srcPtr = {&got, 64, 0, 2},
                                     .dstArray = ARRAY,
                                     .dstPos = {4, 4, 0},
                                     .extent = {8, 4, 1},
                                     .kind = cudaMemcpyHostToDevice};
    ck_assert_int_eq(cudaFree(&model), cudaErrorInvalidValue);
    fill_argument("cuArray3DGetDescriptor_v2", 0, 0, &shape, sizeof shape);
    copy_argument("cuMemcpy3D_v2", 0, &got, sizeof got);
    refuse("cudaMemcpy3D", cudaErrorInvalidChannelDescriptor);
    ck_assert_int_eq(cudaMemcpy3D(&copy), cudaSuccess);
    ck_assert_int_eq(cudaGetLastError(), cudaErrorInvalidValue);
    ck_assert(got.dstXInBytes == 16 && got.dstY == 1 && got.WidthInBytes == 32 && got.Height == 1);
    ck_assert(got.srcMemoryType == CU_MEMORYTYPE_HOST && got.srcHost == &got && got.srcPitch == 64);

    copy_argument("cuMemcpy3DAsync_v2", 0, &got, sizeof got);
    refuse("cudaMemcpy2DFromArrayAsync", cudaErrorInvalidChannelDescriptor);
    ck_assert_works(
        cudaMemcpy2DFromArrayAsync(&got, 64, ARRAY, 16, 1, 32, 1, cudaMemcpyDefault, STREAM(8)));
    ck_assert(got.srcXInBytes == 16 && got.WidthInBytes == 32 &&
              got.dstMemoryType == CU_MEMORYTYPE_UNIFIED);
    ASSERT_SENT("cuMemcpy3DAsync_v2", 1, 8);
}

TEST(a_texture_of_a_later_format_keeps_its_settings)
{
    model_start("11.8", "11.2", "bridge");
    struct cudaResourceDesc resource = {.res.array.array = ARRAY};
    struct cudaTextureDesc texture = {
        .filterMode = cudaFilterModeLinear, .sRGB = 1, .borderColor[2] = 3, .maxAnisotropy = 4};
    CUDA_TEXTURE_DESC got;
    fill_argument("cuArray3DGetDescriptor_v2", 0, 0, &shape, sizeof shape);
    copy_argument("cuTexObjectCreate", 2, &got, sizeof got);
    refuse("cudaCreateTextureObject", cudaErrorInvalidChannelDescriptor);
    ck_assert_fails(cudaCreateTextureObject(NULL, &resource, &texture, NULL),
                    cudaErrorInvalidNormSetting);
    texture.readMode = cudaReadModeNormalizedFloat;
    ck_assert_works(cudaCreateTextureObject(NULL, &resource, &texture, NULL));
    ck_assert(got.flags == CU_TRSF_SRGB && got.filterMode == CU_TR_FILTER_MODE_LINEAR &&
              got.borderColor[2] == 3 && got.maxAnisotropy == 4);
}
