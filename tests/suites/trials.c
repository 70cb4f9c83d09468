/* Programs that others built, from conda-forge and PyPI, on a machine that has no driver. */
#include "harness.h"

#include <stdlib.h>

#define TRIALS "$CACHE/trials"

static const struct {
    const char *code, *without, *with;
} programs[] = {
    {"import pycuda.driver as d; d.init()", "libcuda.so.1: cannot open shared object file",
     "no CUDA-capable device is detected"},
    {"from numba import cuda; cuda.detect()", "CUDA driver library cannot be found",
     "CUDA_ERROR_NO_DEVICE"},
    {"from cuda import cuda; print(cuda.cuInit(0))", "Failed to dlopen libcuda.so.1",
     "CUDA_ERROR_NO_DEVICE"},
};

TEST_LOOP(a_program_that_needs_the_driver_starts_and_finds_no_device,
          sizeof programs / sizeof *programs)
{
    setenv("CODE", programs[_i].code, 1);
    setenv("WITHOUT", programs[_i].without, 1);
    setenv("WITH", programs[_i].with, 1);
    expect("status " TRIALS "/bin/python -c \"$CODE\" 2>&1", "**$WITHOUT**exit 1\n", "");
    expect("$B/bin/cudashim run -- " TRIALS "/bin/python -c \"$CODE\" 2>&1 || true", "**$WITH**",
           "");
}

/* As when a package that was imported earlier has loaded its own runtime. */
#define CUPY                                                                                       \
    TRIALS                                                                                         \
    "/bin/python -c \"import ctypes; ctypes.CDLL('$CACHE/cuda-11.0/lib/libcudart.so.11.0'); "      \
    "import cupy; print('imported', cupy.cuda.is_available())\""
#define DRIVER "export LD_LIBRARY_PATH=$CACHE/driver-13.2/lib; "

TEST(cupy_runs_on_the_11_0_runtime_and_check_names_the_cause)
{
    expect(DRIVER "status " CUPY " 2>&1",
           "**undefined symbol: cuda*, version libcudart.so.11.0**exit 1\n", "");
    expect(DRIVER "$B/bin/cudashim run -- " CUPY, "imported False\n", "");
    expect(DRIVER "LD_LIBRARY_PATH+=:$CACHE/cuda-11.0/lib:" TRIALS "/lib; "
                  "status $B/bin/cudashim check " TRIALS
                  "/lib/python3.12/site-packages/cupy_backends/cuda/api",
           "**\ncudaMallocAsync * 11.2   missing         bridged *\n**"
           "Use the CUDA 11.8 runtime that is installed, but hidden by an older one**exit 1\n",
           "");
}
