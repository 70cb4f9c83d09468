/* What the bridges of CUDA 13 send to the driver. */
#include "model.h"

#define GRAPH ((cudaGraph_t)0x60)

__typeof__(cudaStreamBeginRecaptureToGraph) cudaStreamBeginRecaptureToGraph_ptsz;

static const struct {
    __typeof__(&cudaStreamBeginRecaptureToGraph) begin;
    const char *in_driver;
} forms[] = {
    {cudaStreamBeginRecaptureToGraph, "cuStreamBeginRecaptureToGraph"},
    {cudaStreamBeginRecaptureToGraph_ptsz, "cuStreamBeginRecaptureToGraph_ptsz"},
};

TEST_LOOP(recapture_reaches_the_driver_in_its_own_form, 2)
{
    const char *name = forms[_i].in_driver;
    model_start("13.3", "13.0", "bridge");
    ck_assert_works(forms[_i].begin(STREAM(8), cudaStreamCaptureModeRelaxed, GRAPH, NULL));
    ck_assert(model.has_context);
    ck_assert_uint_eq(argument(name, 0), 8);
    ck_assert_int_eq((int)argument(name, 1), CU_STREAM_CAPTURE_MODE_RELAXED);
    ck_assert_ptr_eq((void *)argument(name, 2), GRAPH);

    struct cudaGraphRecaptureCallbackData no_function = {NULL, &model};
    ck_assert_works(forms[_i].begin(STREAM(8), cudaStreamCaptureModeGlobal, GRAPH, &no_function));
    ck_assert_uint_eq(argument(name, 3), 0);
    ck_assert_int_eq(times_called(name), 2);

    model.failing = name;
    model.failure = CUDA_ERROR_INVALID_VALUE;
    ck_assert_fails(forms[_i].begin(STREAM(8), cudaStreamCaptureModeGlobal, NULL, NULL),
                    cudaErrorInvalidValue);
}

TEST_LOOP(recapture_with_a_callback_is_refused_before_it_begins, 2)
{
    model_start("13.3", "13.0", "bridge");
    struct cudaGraphRecaptureCallbackData callback = {(cudaGraphRecaptureCallback_t)0x70, NULL};
    ck_assert_fails(forms[_i].begin(STREAM(8), cudaStreamCaptureModeGlobal, GRAPH, &callback),
                    cudaErrorNotSupported);
    ck_assert_int_eq(times_called(forms[_i].in_driver), 0);
}

TEST(recapture_is_a_stub_on_an_older_driver)
{
    model_start("13.2", "13.0", "bridge");
    ck_assert_fails(
        cudaStreamBeginRecaptureToGraph(STREAM(8), cudaStreamCaptureModeGlobal, GRAPH, NULL),
        cudaErrorNotSupported);
}

TEST(location_info_keeps_its_wide_sizes)
{
    const size_t size = (size_t)1 << 40;
    struct cudaMemLocation location;
    model_start("13.4", "13.3", "bridge");
    ck_assert_works(cudaMemGetLocationInfo(&model, size, size / 2, size / 4, &location));
    const uintptr_t sent[] = {(uintptr_t)&model, size, size / 2, size / 4, (uintptr_t)&location};
    for (int at = 0; at < 5; at++)
        ck_assert_uint_eq(argument("cuMemGetLocationInfo", at), sent[at]);
}
