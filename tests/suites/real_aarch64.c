/* NVIDIA's runtime for aarch64, under qemu. It returns a struct through x8. */
#include "harness.h"

TEST(the_real_runtime_gets_its_arguments)
{
    expect("run LD_LIBRARY_PATH=$CACHE/aarch64-12.3/lib $T/linked-12 library=12 "
           "cudaGetDeviceCount,@ no-cuda",
           "12030 *\ncudaGetDeviceCount: 35 *\n**8 16 32 4 2\n3 4 7 0x8\n", "");
    expect("$PYTHON $ROOT/scripts/symbols.py check $ROOT/symbols.list $CACHE/aarch64-12.3",
           "*: CUDA 12.3 runtime, * as listed\n", "");
}
