/* NVIDIA's own libraries, with no GPU. RUNTIMES, DRIVERS and LINK_STUBS list what was fetched. */
#include "harness.h"

#define REAL_RUNTIME "$CACHE/cuda-$R/lib"
#define REAL_DRIVER "$CACHE/driver-$R/lib/libcuda.so.1"
#define NEWEST_DRIVER "$CACHE/driver-13.2/lib"

TEST_EACH(the_list_matches_each_runtime, RUNTIMES)
{
    USE_WORD(RUNTIMES, R);
    expect("diff <(exports " REAL_RUNTIME "/$SONAME) <(names $M $R)", "", "");
}

TEST_EACH(the_list_matches_each_driver, DRIVERS)
{
    USE_WORD(DRIVERS, R);
    expect("diff <(exports " REAL_DRIVER " | grep '^cu[A-Z]') <(names driver $R)", "", "");
}

TEST_EACH(the_list_matches_each_link_stub, LINK_STUBS)
{
    USE_WORD(LINK_STUBS, R);
    expect("$PYTHON $ROOT/scripts/symbols.py check $ROOT/symbols.list $CACHE/link-stub-$R",
           "*: CUDA 1* driver, * functions, as listed\n", "");
}

/* The status depends on the machine's GPU, so the runtime alone says what it must be. */
TEST_EACH(each_runtime_works_linked_preloaded_and_embedded, RUNTIMES)
{
    USE_WORD(RUNTIMES, R);
    expect(
        "path=LD_LIBRARY_PATH=" REAL_RUNTIME ":" NEWEST_DRIVER "; "
        "calls='cudaGetDeviceCount,@ cudaDriverGetVersion,@ cudaMalloc,0,1 cudaGetLastError'; "
        "run $path $T/host $T/static-$M.so dlopen=$SONAME $calls >alone; grep Version alone; "
        "run $path $T/linked-$M $calls | diff alone -; run $path $T/static-$M $calls | diff alone "
        "-; "
        "run $path LD_PRELOAD=$SHIM $T/nvidia-$M $calls | diff alone -; "
        "run $path $T/linked-$M no-cuda | sed -n 4,5p; run $path $T/linked-$M library=$M >found; "
        "case $R in 11.5) R=11.4 ;; 11.7) R=11.6 ;; esac; grep -c \"^${R/./0}0 $CACHE\" found",
        "cudaDriverGetVersion: 0 13020\n8 16 32 4 2\n3 4 7 0x8\n1\n", "");
}

TEST(a_runtime_that_a_wheel_renamed_is_found)
{
    expect("name=libcudart-41118559.so.12; cp $CACHE/cuda-12.1/lib/libcudart.so.12 $name; "
           "cp $T/nvidia-12.so plugin.so; $PATCHELF --set-soname $name $name; "
           "$PATCHELF --replace-needed libcudart.so.12 $name plugin.so; $PATCHELF --set-rpath $PWD "
           "plugin.so; "
           "on 13.2 12.9 LD_PRELOAD=$SHIM $T/host ./plugin.so cudaRuntimeGetVersion,@ library=12",
           "cudaRuntimeGetVersion: 0 12010\n12010 $PWD/libcudart-41118559.so.12\n", "");
}

TEST(the_link_stub_is_passed_over_and_closed)
{
    expect("stub=$CACHE/link-stub-13.0/lib; run LD_LIBRARY_PATH=$stub:" NEWEST_DRIVER
           " $T/linked-12 loaded; run CUDASHIM_DRIVER=$stub $T/linked-12 cuInit loaded",
           NEWEST_DRIVER "/libcuda.so.1\ncuInit: 100\n",
           "cudashim: CUDASHIM_DRIVER: * is the toolkit's link stub\n");
}

TEST(the_runtime_shares_the_chosen_driver)
{
    expect("run CUDASHIM_DRIVER=" NEWEST_DRIVER
           " CUDASHIM_RUNTIME=$CACHE/cuda-12.0 CUDASHIM_LOAD=lazy "
           "$T/linked-12 cudaDriverGetVersion,@",
           "cudaDriverGetVersion: 0 13020\n", "");
}

TEST_EACH(every_lookup_agrees_with_the_real_driver, DRIVERS)
{
    USE_WORD(DRIVERS, R);
    expect("run FACADE_DRIVER=" REAL_DRIVER " CUDASHIM_DRIVER=$T/facade/no-lookup-$R $T/lookups",
           "4* lookups agree\n", "");
}

TEST(a_stand_in_over_an_old_driver_does_not_change_the_runtime)
{
    expect("ask() { run FACADE_DRIVER=" NEWEST_DRIVER "/libcuda.so.1 "
           "LD_LIBRARY_PATH=$1:$T/facade/11.0:$CACHE/cuda-11.8/lib $T/host $T/static-11.so "
           "dlopen=libcudart.so.11.0 cudaDriverGetVersion,@ cudaGetDeviceCount,@; }; "
           "ask /none >alone; ask $B/lib/cudashim/driver | diff alone -; head -1 alone",
           "cudaDriverGetVersion: 0 13020\n", "");
}
