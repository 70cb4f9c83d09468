/* What the hand-written bridges of CUDA 11 send to the driver and the runtime. */
#include "model.h"

#include <string.h>

cudaError_t cudaLaunchKernelExC_ptsz(const cudaLaunchConfig_t *, const void *, void **);

static void *memory;

TEST(the_runtime_sets_up_a_context_only_where_there_is_none)
{
    model_start("11.8", "11.0", "bridge");
    ck_assert_works(cudaGraphUpload(NULL, STREAM(8)));
    ck_assert_works(cudaGraphUpload(NULL, STREAM(8)));
    ck_assert_int_eq(times_called("cudaDeviceGetLimit"), 1);
    model.is_context_inactive = true;
    ck_assert_works(cudaGraphUpload(NULL, STREAM(8)));
    ck_assert_int_eq(times_called("cudaDeviceGetLimit"), 2);
}

TEST(a_pool_call_starts_the_driver_and_makes_a_context_only_if_the_driver_asks)
{
    model_start("11.8", "11.0", "bridge");
    model.is_uninitialised = true;
    ck_assert_works(cudaDeviceGetDefaultMemPool(&(cudaMemPool_t){0}, 1));
    ck_assert_works(cudaMemPoolExportToShareableHandle(&memory, NULL, 1, 0));
    ck_assert_works(cudaMallocAsync(&memory, 1, STREAM(8)));
    ck_assert(!model.is_uninitialised && !model.has_context);
    model.is_uninitialised = true;
    ck_assert_works(cudaMallocAsync(&memory, 1, NULL));
    ck_assert(model.has_context);
}

TEST(a_runtime_that_cannot_start_gives_its_own_error)
{
    model_start("11.8", "11.0", "bridge");
    model.failing = "cudaDeviceGetLimit";
    model.failure = cudaErrorNoDevice;
    ck_assert_fails(cudaGraphUpload(NULL, NULL), cudaErrorNoDevice);
    ck_assert_int_eq(times_called("cuGraphUpload"), 0);
    model.failing = "cudaGetDeviceCount";
    model.is_uninitialised = true;
    ck_assert_fails(cudaMallocAsync(&memory, 1, NULL), cudaErrorNoDevice);
}

TEST(a_graph_is_drawn_in_the_runtimes_types)
{
    model_start("11.8", "11.0", "bridge");
    ck_assert_works(cudaGraphDebugDotPrint(NULL, "file", cudaGraphDebugDotFlagsHandles));
    ASSERT_SENT("cuGraphDebugDotPrint", 2,
                CU_GRAPH_DEBUG_DOT_FLAGS_HANDLES | CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES);
}

TEST(narrow_flags_are_widened)
{
    model_start("11.8", "11.0", "bridge");
    int (*volatile export)(void *, void *, long, long) = (void *)cudaMemPoolExportToShareableHandle;
    ck_assert_works(export(&memory, NULL, 1, -1L * (1L << 32) + 5));
    ck_assert_uint_eq(argument("cuMemPoolExportToShareableHandle", 3), 5);
}

TEST(a_launch_keeps_its_attributes_and_its_stream)
{
    model_start("11.8", "11.0", "bridge");
    cudaLaunchAttribute attribute = {.id = cudaLaunchAttributePriority};
    cudaLaunchConfig_t launch = {{1, 2, 3}, {4, 5, 6}, 7, NULL, &attribute, 1};
    CUlaunchConfig got;
    copy_argument("cuLaunchKernelEx", 0, &got, sizeof got);
    ck_assert_works(cudaLaunchKernelExC_ptsz(&launch, HOST_KERNEL, &memory));
    ck_assert(got.gridDimZ == 3 && got.blockDimX == 4 && got.sharedMemBytes == 7);
    ck_assert(got.hStream == CU_STREAM_PER_THREAD && got.attrs == (void *)&attribute &&
              got.numAttrs == 1);
    ck_assert_uint_eq(argument("cuLaunchKernelEx", 1), FUNCTION);
    ck_assert_uint_eq(argument("cuLaunchKernelEx", 2), (uintptr_t)&memory);

    launch.dynamicSmemBytes = (size_t)1 << 32;
    ck_assert_works(cudaLaunchKernelExC(&launch, HOST_KERNEL, NULL));
    ck_assert(got.hStream == NULL && got.sharedMemBytes > 1 << 30);
    ck_assert_fails(cudaLaunchKernelExC(&launch, &launch, NULL), cudaErrorInvalidDeviceFunction);
    ck_assert_fails(cudaLaunchKernelExC(NULL, HOST_KERNEL, NULL), cudaErrorInvalidValue);

    model.failing = "cuLaunchKernelEx";
    model.failure = CUDA_ERROR_INVALID_VALUE;
    ck_assert_fails(cudaLaunchKernelExC(&launch, HOST_KERNEL, NULL), cudaErrorInvalidValue);
    launch.blockDim.x = 1000;
    ck_assert_fails(cudaLaunchKernelExC(&launch, HOST_KERNEL, NULL), cudaErrorInvalidConfiguration);
}

TEST(a_symbol_copy_is_bounded_and_has_a_direction)
{
    model_start("11.0", "11.0", "bridge");
    struct cudaMemcpy3DParms got;
    copy_argument("cudaGraphMemcpyNodeSetParams", 1, &got, sizeof got);
    ck_assert_works(
        cudaGraphMemcpyNodeSetParamsToSymbol(NULL, "", &memory, 12, 4, cudaMemcpyDefault));
    ck_assert(got.dstPtr.ptr == (void *)(SYMBOL_ADDRESS + 4) && got.srcPtr.ptr == &memory);
    ck_assert(got.extent.width == 12 && got.extent.depth == 1 && got.kind == cudaMemcpyDefault);
    ck_assert_fails(
        cudaGraphMemcpyNodeSetParamsToSymbol(NULL, "", &memory, 13, 4, cudaMemcpyDefault),
        cudaErrorInvalidValue);
    ck_assert_fails(
        cudaGraphMemcpyNodeSetParamsFromSymbol(NULL, &memory, "", 4, 0, cudaMemcpyHostToDevice),
        cudaErrorInvalidMemcpyDirection);
}

TEST_LOOP(a_seamless_cubemap_is_honoured_or_refused, 2)
{
    model_start(_i ? "11.6" : "11.4", "11.0", "bridge");
    cudaTextureObject_t object;
    CUDA_TEXTURE_DESC got = {0};
    copy_argument("cuTexObjectCreate", 2, &got, sizeof got);
    ck_assert_works(
        cudaCreateTextureObject_v2(&object, NULL, &(struct cudaTextureDesc_v2){0}, NULL));
    ck_assert_fails(cudaCreateTextureObject_v2(
                        &object, NULL,
                        &(struct cudaTextureDesc_v2){.borderColor[3] = 2, .seamlessCubemap = 1},
                        NULL),
                    _i ? cudaSuccess : cudaErrorNotSupported);
    ck_assert_uint_eq(got.flags, _i ? CU_TRSF_SEAMLESS_CUBEMAP : 0);
    ck_assert_int_eq((int)got.borderColor[3], 2L * _i);
    ck_assert_int_eq(times_called("cuTexObjectDestroy"), _i);
}

TEST(a_texture_description_says_whether_the_cubemap_is_seamless)
{
    model_start("11.8", "11.0", "bridge");
    CUDA_TEXTURE_DESC in_driver = {0};
    struct cudaTextureDesc_v2 got;
    fill_argument("cuTexObjectGetTextureDesc", 0, 0, &in_driver, sizeof in_driver);

    in_driver.flags = CU_TRSF_SEAMLESS_CUBEMAP;
    ck_assert_works(cudaGetTextureObjectTextureDesc_v2(&got, 7));
    ck_assert_int_eq(got.seamlessCubemap, 1);
    in_driver.flags = CU_TRSF_NORMALIZED_COORDINATES;
    ck_assert_works(cudaGetTextureObjectTextureDesc_v2(&got, 7));
    ck_assert_int_eq(got.seamlessCubemap, 0);
}

TEST(a_channel_format_is_translated_or_refused)
{
    model_start("11.8", "11.0", "bridge");
    size_t width;
    struct cudaChannelFormatDesc format = {16, 16, 0, 0, cudaChannelFormatKindFloat};
    ck_assert_works(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0));
    ck_assert_uint_eq(argument("cuDeviceGetTexture1DLinearMaxWidth", 1), CU_AD_FORMAT_HALF);
    ck_assert_uint_eq(argument("cuDeviceGetTexture1DLinearMaxWidth", 2), 2);
    format.f = cudaChannelFormatKindNV12;
    ck_assert_fails(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0),
                    cudaErrorInvalidChannelDescriptor);
}

TEST(entry_points_include_emulated_functions)
{
    model_start("11.0", "11.0", "emulate");
    ck_assert_works(cudaGetDriverEntryPoint("cuInit", &memory, 0));
    ck_assert_works(cudaGetDriverEntryPoint("cuMemAllocAsync", &memory, 0));
    ck_assert_ptr_eq(memory, cuMemAllocAsync);
    ck_assert_fails(cudaGetDriverEntryPoint("cuGraphUpload", &memory, 0), cudaErrorSymbolNotFound);
    /* The program expects the _v2 of 11.3, so the older form must not stand in. */
    ck_assert_fails(cudaGetDriverEntryPoint("cuStreamGetCaptureInfo", &memory, 0),
                    cudaErrorSymbolNotFound);
}
