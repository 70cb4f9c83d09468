/* The keyword variables, and cudashim.h. */
#include "harness.h"

TEST(keywords_ignore_case_and_blanks)
{
    expect("for value in stub STUB ' Stub ' $'stub\\r' '' bridge; do on 13.2 11.0 "
           "\"CUDASHIM_FALLBACK=$value\" $T/linked-11 route=cudaMallocAsync; done | xargs",
           "stub stub stub stub bridged bridged\n", "");
}

TEST(a_bad_value_gets_one_line_and_the_default)
{
    expect("on 13.2 11.0 CUDASHIM_FALLBACK=stubs $T/linked-11 route=cudaMallocAsync "
           "route=cudaFreeAsync",
           "bridged\nbridged\n",
           "cudashim: ignoring CUDASHIM_FALLBACK=stubs: it takes stub, bridge, emulate\n");
    expect("run CUDASHIM_LOG=1 CUDASHIM_LOAD=now $T/linked-11 2>&1 | sort",
           "cudashim: ignoring CUDASHIM_LOAD=now: it takes eager, lazy\n"
           "cudashim: ignoring CUDASHIM_LOG=1: it takes quiet, warn, info, trace\n",
           "");
    expect("for value in 11020 10.2 11. 11.x -1; do run CUDASHIM_MAX_VERSION=$value $T/linked-11 "
           "route=cuInit 2>&1; done | grep -c 'it takes a release from 11.0 on'",
           "5\n", "");
}

TEST(info_names_libraries_and_routes_once)
{
    expect(
        "on 13.2 11.0 CUDASHIM_LOG=info $T/linked-11 cudaFree cudaFree cudaGraphUpload >out 2>log; "
        "grep -v cudashim:.cu[A-Z] log",
        "cudashim: the CUDA driver is */driver-13.2/libcuda.so.1 (LD_LIBRARY_PATH)\n"
        "cudashim: the CUDA 11 runtime is */runtime-11.0/libcudart.so.11.0 (LD_LIBRARY_PATH)\n"
        "cudashim: cudaFree: forwarded (CUDA 11 runtime)\n"
        "cudashim: cudaGraphUpload: bridged (CUDA 11 runtime)\n",
        "");
}

TEST(trace_prints_every_call)
{
    expect("on 11.1 11.0 CUDASHIM_LOG=trace $T/linked-11 cudaFree cudaFree cudaGraphUpload "
           "cudaMallocAsync cudaGetLastError 2>log | tail -1; grep ' thread ' log",
           "cudaGetLastError: 801\n"
           "cudashim: thread *: cudaFree forwarded\ncudashim: thread *: cudaFree forwarded\n"
           "cudashim: thread *: cudaGraphUpload bridged\ncudashim: thread *: cudaMallocAsync stub\n"
           "cudashim: thread *: cudaGetLastError forwarded\n",
           "");
}

TEST(max_version_lowers_routes_lookups_and_capabilities_but_not_versions)
{
    expect(
        "on 13.2 11.8 CUDASHIM_MAX_VERSION=11.1 $T/linked-11 route=cudaGraphUpload cudaMallocAsync "
        "lookup=cuMemAllocAsync,11020,0 lookup=cuGraphUpload,11020,0 cudaDeviceGetAttribute,@,115 "
        "cuDeviceGetAttribute,@,115 cuDriverGetVersion,@ cudaRuntimeGetVersion,@",
        "forwarded\ncudaMallocAsync: 801\n0 1 nothing in nowhere\n"
        "0 0 cuGraphUpload in libcuda.so.1\ncudaDeviceGetAttribute: 0 0\n"
        "cuDeviceGetAttribute: 0 0\ncuDriverGetVersion: 0 13020\ncudaRuntimeGetVersion: 0 11080\n",
        "cudashim: cudaMallocAsync needs a CUDA 11.2 runtime, but CUDASHIM_MAX_VERSION is 11.1; "
        "*\n");
    expect("on 13.2 12.9 CUDASHIM_MAX_VERSION=12.0 $T/linked-12 "
           "cudaGetDriverEntryPoint,cuFuncGetName,@,0,@",
           "cudaGetDriverEntryPoint: 0 0 1\n", "");
}

TEST(the_api_reports_routes_and_releases)
{
    expect("on 11.1 11.0 CUDASHIM_FALLBACK=emulate $T/linked-11 $(printf 'route=%s available=%s ' "
           "cudaFree{,} cudaGraphUpload{,} cudaMallocAsync{,} cuTensorMapEncodeTiled{,} printf{,}) "
           "available= | xargs",
           "forwarded 1 bridged 1 emulated 1 stub 0 unknown 0 0\n", "");
    expect("for probe in linked-11 static-11 linked-12 linked-13; do run $T/$probe "
           "since=cudaMallocAsync "
           "since=cudaFuncGetName since=cuFuncGetName since=nothing | xargs; done",
           "11020 0 12030 0\n11020 0 12030 0\n12000 12030 12030 0\n13000 13000 12030 0\n", "");
}

TEST(the_api_says_why_a_library_is_missing)
{
    expect("on none 12.4 $T/linked-12 library=0 library=12 library=13 library=9",
           "0 no CUDA driver was found (there is no libcuda.so.1)\n12040 $T/fake/runtime-12.4/*\n"
           "0 no CUDA 13 runtime was found (*)\n0 the shim knows no such major version\n",
           "");
}

TEST(capabilities_agree_with_routes)
{
    /* The fakes answer 7. */
    expect("ask() { on $1 $2 CUDASHIM_FALLBACK=$3 $T/linked-11 cudaDeviceGetAttribute,@,115 "
           "cuDeviceGetAttribute,@,115 cudaDeviceGetAttribute,@,119 cuDeviceGetAttribute,@,127 "
           "cudaDeviceGetAttribute,@,16 | cut -d' ' -f3 | xargs; }; "
           "ask 13.2 11.0 bridge; ask 13.2 11.0 stub; ask 11.0 11.8 bridge; ask 11.0 11.0 emulate",
           "7 7 7 7 7\n0 7 0 7 7\n0 0 0 0 7\n1 1 0 0 7\n", "");
    expect(
        "on 11.0 11.0 FAKE_FAIL=cuDeviceGetAttribute:101 $T/linked-11 cuDeviceGetAttribute,@,115,9",
        "cuDeviceGetAttribute: 101 0\n", "");
}
