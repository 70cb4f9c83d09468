/* What a missing function does. */
#include "harness.h"

TEST(a_driver_stub_fails_and_warns_once)
{
    expect("on 11.8 none $T/linked-11 cuTensorMapEncodeTiled cuTensorMapEncodeTiled",
           "cuTensorMapEncodeTiled: 500\ncuTensorMapEncodeTiled: 500\n",
           "cudashim: cuTensorMapEncodeTiled needs a CUDA 12.0 driver, but it is not in "
           "$T/fake/driver-11.8/libcuda.so.1 (CUDA 11.8); it returns CUDA_ERROR_NOT_FOUND\n");
}

TEST(a_runtime_stub_names_the_setting_that_would_serve_it)
{
    expect("on 11.0 11.0 $T/linked-11 cudaMallocAsync", "cudaMallocAsync: 801\n",
           "cudashim: cudaMallocAsync needs a CUDA 11.2 runtime, but it is not in * (CUDA 11.0), "
           "and no driver here can serve it; it "
           "returns cudaErrorNotSupported; CUDASHIM_FALLBACK=emulate would serve it\n");
    expect("on 11.8 11.0 CUDASHIM_FALLBACK=stub $T/linked-11 cudaMallocAsync",
           "cudaMallocAsync: 801\n", "*; CUDASHIM_FALLBACK=bridge would serve it\n");
}

#define OLD "on 11.0 11.0 CUDASHIM_LOG=quiet FAKE_FAIL=cudaFree:1 "

TEST(a_stub_sets_the_last_error)
{
    expect(OLD "$T/linked-11 cudaGetLastError cudaGraphUpload cudaMalloc cudaPeekAtLastError "
               "cudaGetLastError cudaGetLastError | cut -d' ' -f2 | xargs",
           "0 801 0 801 801 0\n", "");
}

TEST(the_latest_error_wins)
{
    expect(OLD "$T/linked-11 cudaFree cudaGraphUpload cudaGetLastError cudaGetLastError "
               "| cut -d' ' -f2 | xargs",
           "1 801 801 0\n", "");
    expect(OLD "$T/linked-11 cudaGraphUpload cudaFree cudaPeekAtLastError cudaGetLastError "
               "cudaGetLastError | cut -d' ' -f2 | xargs",
           "801 1 1 1 0\n", "");
}

TEST(a_runtime_earlier_in_scope_does_not_hide_the_last_error)
{
    expect(OLD "LD_PRELOAD=libcudart.so.11.0 $T/linked-11 cudaGraphUpload cudaGetLastError",
           "cudaGraphUpload: 801\ncudaGetLastError: 801\n", "");
}

TEST(a_wrapped_name_with_no_runtime_is_still_a_stub)
{
    expect("on 11.0 none CUDASHIM_FALLBACK=emulate $T/linked-12 cuMemAllocAsync,@,1 cudaFree "
           "cudaGetLastError",
           "cuMemAllocAsync: 0 0\ncudaFree: 801\ncudaGetLastError: 801\n",
           "cudashim: cudaFree needs *\n");
}

TEST(error_36_passes_unchanged)
{
    expect("on 11.0 11.2 FAKE_FAIL=cudaMallocAsync:36 $T/linked-11 cudaMallocAsync",
           "cudaMallocAsync: 36\n", "");
}

TEST_EACH(with_no_cuda_there_is_no_device_and_no_message, MAJORS)
{
    USE_WORD(MAJORS, M);
    expect(
        "run $T/linked-$M cuInit cuDriverGetVersion,@ cudaDriverGetVersion,@ cudaGetDeviceCount,@ "
        "cudaGetLastError cudaGetLastError cudaGetDeviceCount __cudaRegisterFunction",
        "cuInit: 100\ncuDriverGetVersion: 0 0\ncudaDriverGetVersion: 0 0\n"
        "cudaGetDeviceCount: 100 0\ncudaGetLastError: 100\ncudaGetLastError: 0\n"
        "cudaGetDeviceCount: 1\n__cudaRegisterFunction: 0\n",
        "");
    expect("run $T/linked-$M no-cuda",
           "0 no CUDA-capable device is detected\n1 unrecognized error code\n"
           "CUDA_ERROR_NOT_FOUND cudaErrorNotSupported: operation not supported\n"
           "8 16 32 4 2\n3 4 7 0x8\n",
           "");
}

/* With NULL for every argument. Each stub that is not a probe warns. */
TEST_EACH(no_function_crashes_with_no_cuda, MAJORS)
{
    USE_WORD(MAJORS, M);
    expect("run $T/linked-$M $(names driver; names $M | grep -v CreateChannelDesc) >out 2>err; "
           "[ $(grep -cE ': (500|801)$' out) -ge $(wc -l <err) ]; [ $(wc -l <err) -gt 1000 ]; "
           "grep ': 0$' out | grep -Ev '^__cuda|LastError' || true",
           "", "");
}

TEST(lookups_never_give_a_stub)
{
    expect("on 11.0 none $T/linked-11 lookup=cuStreamBeginCapture,10000,0 "
           "lookup=cuStreamBeginCapture,10010,2 lookup=cuMemAllocAsync,11000,0 "
           "lookup=cuGraphUpload,11000,0 lookup=cuMemAlloc,1000,0 lookup=cuInit,11010,0 "
           "cuGetProcAddress,cuMemAllocAsync,@,11000,0",
           "0 0 cuStreamBeginCapture in libcuda.so.1\n"
           "0 0 cuStreamBeginCapture_v2_ptsz in libcuda.so.1\n"
           "0 1 nothing in nowhere\n0 1 nothing in nowhere\n0 2 nothing in nowhere\n"
           "1 -1 nothing in nowhere\ncuGetProcAddress: 500 0\n",
           "");
}

TEST(an_absent_backdated_variant_does_not_hide_the_older_one)
{
    expect("on 13.2 none CUDASHIM_MAX_VERSION=13.1 $T/linked-13 lookup=cuLaunchHostFunc,13010,0 "
           "lookup=cuLaunchHostFunc,13020,0",
           "0 0 cuLaunchHostFunc in libcuda.so.1\n0 1 nothing in nowhere\n", "");
}

TEST(with_no_driver_lookups_give_the_probes)
{
    expect("run $T/linked-12 lookup=cuInit,12000,0 lookup=cuMemAlloc,12000,0",
           "0 0 cuInit in libcudashim.so.1\n0 1 nothing in nowhere\n", "");
}
