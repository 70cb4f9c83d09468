/* Every export reaches the function of the same name and major, however the shim is attached. */
#include "harness.h"

#include <stdlib.h>

#define EVERY(launch)                                                                              \
    USE_WORD(MAJORS, M);                                                                           \
    expect("[ \"$(" launch " every)\" = \"$(($(names driver | wc -l) + $(names $M | wc -l))) "     \
           "intact\" ]",                                                                           \
           "", "")

TEST_EACH(every_export_linked, MAJORS)
{
    EVERY("on 13.2 $NEWEST $T/linked-$M");
}

TEST_EACH(every_export_preloaded, MAJORS)
{
    EVERY("on 13.2 $NEWEST LD_PRELOAD=$SHIM $T/nvidia-$M");
}

TEST_EACH(every_export_embedded, MAJORS)
{
    EVERY("on 13.2 $NEWEST $T/static-$M");
}

TEST_EACH(every_export_by_dlsym, MAJORS)
{
    EVERY("on 13.2 $NEWEST $T/linked-$M dlsym");
}

TEST_EACH(every_export_through_stand_ins, MAJORS)
{
    EVERY("run LD_LIBRARY_PATH=$B/lib/cudashim/driver:$B/lib/cudashim/runtime-$M:"
          "$FAKE/driver-13.2:$FAKE/runtime-$NEWEST $T/nvidia-$M");
}

TEST(every_export_while_tracing)
{
    expect("on 13.2 12.9 CUDASHIM_LOG=trace $T/linked-12 every 2>log; grep -c ': thread ' log",
           "1137 intact\n2274\n", "");
}

TEST(the_check_of_arguments_can_fail)
{
    expect("on 13.2 12.8 CUDASHIM_LOG=quiet CUDASHIM_MAX_VERSION=13.1 $T/linked-12 cuLogsCurrent "
           "dlopen=$FAKE/runtime-11.0/libcudart.so.11.0 every",
           "**cudaMalloc lost an argument or its result\n**0 intact\n", "");
}

TEST(nothing_else_is_exported)
{
    expect("exports $SHIM | grep -vxFf <(names driver; for m in $MAJORS; do names $m; done)",
           "cudashim_available\ncudashim_library_path\ncudashim_library_problem\n"
           "cudashim_library_version\ncudashim_private_entry\ncudashim_route_of\ncudashim_since\n",
           "");
}

TEST(the_library_needs_only_libc)
{
    expect("readelf -d $SHIM | grep NEEDED | grep -Evc 'lib(c|dl|pthread|[a-z]*san).so|ld-linux' "
           "|| true",
           "0\n", "");
}

TEST(an_old_runtime_stops_the_program_without_the_shim)
{
    expect("status on 13.2 11.0 $T/nvidia-11", "exit 127\n",
           "*symbol* cuda*, version libcudart.so.11.0*\n");
    expect("on 13.2 11.0 LD_PRELOAD=$SHIM $T/nvidia-11 cudaFree", "cudaFree: 0\n", "");
}

TEST(three_majors_share_a_process)
{
    for (int kind = 0; kind < 3; kind++) {
        setenv("KIND", (const char *[]){"linked", "nvidia", "static"}[kind], 1);
        expect(
            "run LD_LIBRARY_PATH=$FAKE/driver-13.2$(printf :$FAKE/runtime-%s 11.2 12.4 13.1) "
            "LD_PRELOAD=$SHIM FAKE_TRACE=0 $T/host $T/$KIND-12.so plugin=$T/$KIND-11.so cudaFree "
            "end plugin=$T/$KIND-13.so cudaFree end cudaFree | grep runtime",
            "runtime 11.2: cudaFree()\nruntime 13.1: cudaFree()\nruntime 12.4: cudaFree()\n", "");
    }
}

TEST(an_unversioned_call_never_guesses_a_major)
{
    expect("on 13.2 13.2 LD_PRELOAD=$SHIM $T/host $T/static-12.so dlsym cudaFree "
           "dlopen=libcudart.so.13 dlsym cudaFree",
           "cudaFree: 801\ncudaFree: 0\n", "cudashim: cudaFree * no CUDA runtime is loaded*\n");
}

TEST(another_tool_sees_its_calls_before_and_after_the_shim)
{
    for (int order = 0; order < 2; order++) {
        setenv("SHIM_IS_FIRST", order ? "yes" : "", 1);
        expect("tool=$T/interposer.so; [ $SHIM_IS_FIRST ] && both=$SHIM:$tool || both=$tool:$SHIM; "
               "on 13.2 12.0 LD_PRELOAD=$both FAKE_TRACE=1 $T/nvidia-12 cuInit,3 cudaMalloc,5",
               "tool: cuInit\ndriver 13.2: cuInit(3)\ncuInit: 0\n"
               "tool: cudaMalloc\nruntime 12.0: cudaMalloc(5)\ncudaMalloc: 0\n",
               "");
    }
}

TEST(two_copies_of_the_shim_do_not_recurse)
{
    expect("cp $SHIM copy.so; on 13.2 12.0 LD_PRELOAD=$PWD/copy.so:$SHIM CUDASHIM_FALLBACK=stub "
           "$T/nvidia-12 cuInit cudaFuncGetName cudaGetLastError",
           "cuInit: 0\ncudaFuncGetName: 801\ncudaGetLastError: 801\n",
           "cudashim: cudaFuncGetName *\n");
}
