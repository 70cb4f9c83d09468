/* The five programs of tests/uses, with no GPU. `make test-gpu` has them compute. */
#include "harness.h"

#define NO_GPU "CUDA_VISIBLE_DEVICES=-1 LD_LIBRARY_PATH=$CACHE/driver-13.2/lib:"

TEST_EACH(one_pool_allocator_runs_on_every_11_runtime, RUNTIMES_11)
{
    USE_WORD(RUNTIMES_11, R);
    expect("run " NO_GPU "$CACHE/cuda-$R/lib $T/uses/rmm-11; run " NO_GPU
           "$CACHE/cuda-$R/lib LD_PRELOAD=$SHIM $T/uses/rmm-11-nvidia",
           "skipped: cudaError*\nskipped: cudaError*\n", "");
}

TEST(the_pool_allocator_falls_back)
{
    expect("for driver in 11.0 11.2; do on $driver 11.0 FAKE_TRACE=0 $T/uses/rmm-11 >out || true; "
           "grep -Eo 'cudaMalloc\\(|cuMemAllocAsync' out | uniq; done",
           "cudaMalloc(\ncuMemAllocAsync\n", "");
}

TEST(a_driver_backend_starts_with_no_driver)
{
    expect("run $T/uses/iree-12", "skipped: CUDA_ERROR_NO_DEVICE\n", "");
}

TEST(each_major_gets_its_own_arguments)
{
    /* 12 takes a device. 13 takes a location, with its type in the low half, and flags. */
    expect("on 13.2 12.0 FAKE_TRACE=5 $T/uses/vtkm-12 managed | grep -E 'Advise|Prefetch' || true",
           "runtime 12.0: cudaMemAdvise(4096 1024 3 0 *)\n"
           "runtime 12.0: cudaMemPrefetchAsync(4096 1024 0 2 *)\n",
           "");
    expect("on 13.2 13.0 FAKE_TRACE=5 $T/uses/vtkm-13 managed | grep -E 'Advise|Prefetch' || true",
           "runtime 13.0: cudaMemAdvise(4096 1024 3 1 *)\n"
           "runtime 13.0: cudaMemPrefetchAsync(4096 1024 1 0 2)\n",
           "");
}

TEST(a_hopper_module_loads_on_a_cuda_11_driver)
{
    expect("status on 11.0 none $T/host $T/uses/triton-12-nvidia.so",
           "*undefined symbol: cu*\nexit 1\n", "");
    expect("on 11.0 none $T/host $T/uses/triton-12.so; "
           "on 11.0 none LD_PRELOAD=$SHIM CUDASHIM_LOG=quiet $T/host $T/uses/triton-12-nvidia.so",
           "tensor map: 500\nclusters: 500, none\nmodule unloaded\n"
           "tensor map: 500\nclusters: 500, none\nmodule unloaded\n",
           "cudashim: cuTensorMapEncodeTiled *\ncudashim: cuOccupancyMaxActiveClusters *\n");
}

TEST(the_demo_shows_the_failure_and_the_cure)
{
    expect("$ROOT/tests/demo/demo.sh $B $FAKE/runtime-11.0 fake",
           "**the tests' fake**undefined symbol: cudaMallocAsync**started**", "");
}
