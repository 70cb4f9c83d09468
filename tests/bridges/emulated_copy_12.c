/* Batches of copies over a 12.0 driver, which takes one copy at a time. */
#include "model.h"

/* These are the names that a program calls if it is built with --default-stream per-thread. */
cudaError_t cudaMemcpyBatchAsync_ptsz(void **, void **, size_t *, size_t,
                                      struct cudaMemcpyAttributes *, size_t *, size_t, size_t *,
                                      cudaStream_t);
cudaError_t cudaMemcpy3DBatchAsync_ptsz(size_t, struct cudaMemcpy3DBatchOp *, size_t *,
                                        unsigned long long, cudaStream_t);

static char source[1], destination[1];

/* The source has rows of 16 and layers of 8 rows. The destination is tightly packed. */
static struct cudaMemcpy3DBatchOp box = {
    .src = {cudaMemcpyOperandTypePointer, .op.ptr = {source, .rowLength = 16, .layerHeight = 8}},
    .dst = {cudaMemcpyOperandTypePointer, .op.ptr = {destination}},
    .extent = {.width = 5, .height = 3, .depth = 2},
    .srcAccessOrder = cudaMemcpySrcAccessOrderAny,
};

static CUDA_MEMCPY3D copy_box(void)
{
    static CUDA_MEMCPY3D got;
    copy_argument("cuMemcpy3DAsync_v2", 0, &got, sizeof got);
    ck_assert_works(cudaMemcpy3DBatchAsync(1, &box, &(size_t){0}, 0, STREAM(8)));
    ck_assert_ptr_eq((void *)argument("cuMemcpy3DAsync_v2", 1), STREAM(8));
    return got;
}

TEST(a_box_between_pointers_keeps_its_shape)
{
    model_start("12.0", "12.0", "emulate");
    CUDA_MEMCPY3D got = copy_box();
    ck_assert_uint_eq(got.WidthInBytes, 5);
    ck_assert_uint_eq(got.Height, 3);
    ck_assert_uint_eq(got.Depth, 2);
    ck_assert_ptr_eq((void *)got.srcDevice, source);
    ck_assert_uint_eq(got.srcPitch, 16);
    ck_assert_uint_eq(got.srcHeight, 8);
    ck_assert_ptr_eq((void *)got.dstDevice, destination);
    ck_assert_uint_eq(got.dstPitch, 5);
    ck_assert_uint_eq(got.dstHeight, 3);
}

TEST(with_an_array_widths_count_its_elements)
{
    model_start("12.0", "12.0", "emulate");
    const size_t element = 2 * sizeof(float);
    CUDA_ARRAY3D_DESCRIPTOR array = {.Format = CU_AD_FORMAT_FLOAT, .NumChannels = 2};
    fill_argument("cuArray3DGetDescriptor_v2", 0, 0, &array, sizeof array);
    box.dst = (struct cudaMemcpy3DOperand){
        cudaMemcpyOperandTypeArray,
        .op.array = {(cudaArray_t)destination, {.x = 7, .y = 6, .z = 4}}};
    CUDA_MEMCPY3D got = copy_box();
    ck_assert_uint_eq(got.WidthInBytes, 5 * element);
    ck_assert_uint_eq(got.Height, 3);
    ck_assert_uint_eq(got.Depth, 2);
    ck_assert_uint_eq(got.srcPitch, 16 * element);
    ck_assert_uint_eq(got.srcHeight, 8);
    ck_assert_int_eq(got.dstMemoryType, CU_MEMORYTYPE_ARRAY);
    ck_assert_ptr_eq(got.dstArray, destination);
    ck_assert_uint_eq(got.dstXInBytes, 7 * element);
    ck_assert_uint_eq(got.dstY, 6);
    ck_assert_uint_eq(got.dstZ, 4);
}

TEST(a_batch_takes_the_threads_own_stream_and_refuses_the_legacy_one)
{
    model_start("12.0", "12.0", "emulate");
    size_t failed, size = 1, start = 0;
    ck_assert_fails(cudaMemcpy3DBatchAsync(1, &box, &failed, 0, NULL), cudaErrorInvalidValue);
    ck_assert_works(cudaMemcpy3DBatchAsync_ptsz(1, &box, &failed, 0, NULL));
    ck_assert_ptr_eq((void *)argument("cuMemcpy3DAsync_v2", 1), CU_STREAM_PER_THREAD);

    void *to = destination, *from = source;
    struct cudaMemcpyAttributes order = {.srcAccessOrder = cudaMemcpySrcAccessOrderAny};
    ck_assert_works(
        cudaMemcpyBatchAsync_ptsz(&to, &from, &size, 1, &order, &start, 1, &failed, NULL));
    ck_assert_ptr_eq((void *)argument("cuMemcpyAsync", 3), CU_STREAM_PER_THREAD);
}

/* The caller may overwrite such a source as soon as the call returns. */
TEST(a_device_source_that_is_read_during_the_call_is_waited_for)
{
    model_start("12.0", "12.0", "emulate");
    void *to = destination, *from;
    size_t failed, size = 1, start = 0;
    ck_assert_works(cudaMalloc(&from, size));
    struct cudaMemcpyAttributes order = {.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall};
    ck_assert_works(
        cudaMemcpyBatchAsync(&to, &from, &size, 1, &order, &start, 1, &failed, STREAM(8)));
    ASSERT_SENT("cuStreamSynchronize", 0, 8);
}
