/* The cudashim command: info and run, and what all three share. */
#include "harness.h"

#define CUDASHIM " $B/bin/cudashim "

TEST(help_version_and_bad_usage)
{
    expect(CUDASHIM "--version; for c in '' info check run; do" CUDASHIM
                    "$c --help | head -1; done",
           "cudashim $VERSION\nUsage: *\nUsage: cudashim info *\nUsage: cudashim check *\nUsage: "
           "cudashim run *\n",
           "");
    expect(
        "for words in '' inf check 'check --driver' 'check --driver=ten x' 'check --runtime 14.0 "
        "x' 'info -z' "
        "'info a b' 'info nothing' run 'run --log loud x' 'run --stand-in 9 x' 'run --fast x'; do "
        "status" CUDASHIM
        "$words 2>>log; done | uniq -c; grep -c '^cudashim: ' log; sed -n '5p;11p' log",
        "*13 exit 2\n13\ncudashim: --driver takes a release from 11.0 on, such as 11.2, not 'ten'\n"
        "cudashim: --log takes quiet, warn, info, trace, not 'loud'\n",
        "");
    expect("status" CUDASHIM "--version >/dev/full || true", "",
           "cudashim: cannot write the output\n**");
}

TEST(info_says_that_there_is_no_driver)
{
    expect(
        "on none 12.4" CUDASHIM "info",
        "driver      none  no CUDA driver was found *\n11 runtime  none *\n"
        "12 runtime  12.4  */runtime-12.4/libcudart.so.12 (LD_LIBRARY_PATH)\n"
        "* forwarded, 0 bridged, 0 emulated, * stubs\n**devices     none  there is no driver *\n",
        "");
}

TEST(info_says_what_it_passed_over)
{
    expect("run CUDA_VISIBLE_DEVICES=-1 "
           "LD_LIBRARY_PATH=$CACHE/link-stub-13.0/lib:$CACHE/driver-13.2/lib" CUDASHIM
           "info --json >out; json out 'j[\"libraries\"][0]' 'j[\"devices\"]'",
           "{'library': 'driver', 'major': None, 'path': '*/driver-13.2/lib/libcuda.so.1', "
           "'version': '13.2', "
           "'source': 'LD_LIBRARY_PATH', 'problem': None, 'passed_over': [{'path': "
           "'*/link-stub-13.0/*', "
           "'source': 'LD_LIBRARY_PATH', 'problem': \"is the toolkit's link stub\"}], "
           "'routes': {'forwarded': 702, 'bridged': 0, 'emulated': 0, 'stub': 0}} []\n",
           "");
}

TEST(info_explains_a_name_as_the_loader_prints_it)
{
    expect(
        "on 11.8 11.0" CUDASHIM "info ' cudamallocasync, version libcudart.so.11.0' | head -2; "
        "on 11.8 none" CUDASHIM
        "info --json cuFuncGetName >out; json out 'j[\"libraries\"][0][\"reason\"]'",
        "cudaMallocAsync\n  11 runtime  since 11.2  bridged: through the driver's cuMemAllocAsync\n"
        "needs a CUDA 12.3 driver, but it is not in * (CUDA 11.8); it returns "
        "CUDA_ERROR_NOT_FOUND\n",
        "");
}

TEST(run_becomes_the_program)
{
    expect("status" CUDASHIM "run -- sh -c 'exit 7'; status" CUDASHIM "run sh -c 'kill $$' 2>log; "
           "status" CUDASHIM "run ./none; status" CUDASHIM "run /",
           "exit 7\nexit 143\nexit 127\nexit 126\n",
           "cudashim: cannot run ./none: *\ncudashim: cannot run /: *\n");
}

#define SHOW_PATHS " /bin/sh -c 'echo \"$LD_PRELOAD\"; echo \"$LD_LIBRARY_PATH\"'"

TEST(run_keeps_the_paths_and_adds_no_stand_in_over_a_real_library)
{
    expect("on 13.2 none" CUDASHIM "run --" SHOW_PATHS,
           "$T/sandbox.so:$B/lib/libcudashim.so.1\n$T/fake/driver-13.2:$T/fake/runtime-none\n", "");
    expect("on 13.2 12.0" CUDASHIM "run $T/nvidia-12 loaded",
           "$T/fake/driver-13.2/*\n$T/fake/runtime-12.0/*\n", "");
    expect("run CUDASHIM_DRIVER=$FAKE/driver-12.0 LD_LIBRARY_PATH=$FAKE/runtime-12.0" CUDASHIM
           "run $T/nvidia-12 loaded",
           "$T/fake/driver-12.0/*\n$T/fake/runtime-12.0/*\n", "");
}

TEST(run_starts_a_program_with_no_cuda)
{
    expect("run PATH=$T" CUDASHIM "run nvidia-11 cuInit cudaGetDeviceCount,@",
           "cuInit: 100\ncudaGetDeviceCount: 100 0\n", "");
}

TEST(run_serves_an_interpreter_that_loads_cuda_later)
{
    expect("on none 11.0" CUDASHIM "run --log QUIET $T/host $T/nvidia-11.so cuInit cudaGraphUpload",
           "cuInit: 100\ncudaGraphUpload: 801\n", "");
    expect("status run" CUDASHIM "run $T/host $T/nvidia-12.so; run" CUDASHIM
           "run --stand-in ' 12' $T/host $T/nvidia-12.so cudaGetDeviceCount,@",
           "libcudart.so.12: cannot open *\nexit 1\ncudaGetDeviceCount: 100 0\n", "");
}

TEST(a_forced_stand_in_answers_dlsym_and_forwards)
{
    expect("for flags in '' '--stand-in Driver'; do on 11.0 none FAKE_TRACE=0" CUDASHIM
           "run $flags --fallback emulate "
           "--max-version 11.0 $T/host $T/static-11.so dlopen=libcuda.so.1 "
           "cuGraphInstantiateWithFlags; done",
           "cuGraphInstantiateWithFlags: not found\ndriver 11.0: "
           "cuGraphInstantiate_v2()\ncuGraphInstantiateWithFlags: 0\n",
           "");
}

TEST(run_works_from_a_directory_with_a_blank)
{
    expect(
        "mkdir 'a b'; cp -a $B/bin $B/lib 'a b'; run './a b/bin/cudashim' run $T/nvidia-13 cuInit",
        "cuInit: 100\n", "");
}
