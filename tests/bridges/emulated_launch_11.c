/* cuLaunchKernelEx over an 11.0 driver, which has only cuLaunchKernel. */
#include "model.h"

CUresult cuLaunchKernelEx_ptsz(const CUlaunchConfig *, CUfunction, void **, void **);

TEST_LOOP(each_field_of_a_launch_becomes_its_own_argument, 2)
{
    model_start("11.0", "11.0", "emulate");
    bool is_per_thread = _i;
    void *arguments[1], *extra[1];
    CUlaunchConfig launch = {.gridDimX = 1,
                             .gridDimY = 2,
                             .gridDimZ = 3,
                             .blockDimX = 4,
                             .blockDimY = 5,
                             .blockDimZ = 6,
                             .sharedMemBytes = 7,
                             .hStream = STREAM(8)};
    ck_assert_works((is_per_thread ? cuLaunchKernelEx_ptsz : cuLaunchKernelEx)(
        &launch, (CUfunction)FUNCTION, arguments, extra));

    const char *plain = is_per_thread ? "cuLaunchKernel_ptsz" : "cuLaunchKernel";
    ck_assert_uint_eq(argument(plain, 0), FUNCTION);
    /* Each field above holds its position among cuLaunchKernel's arguments. */
    for (int position = 1; position <= 8; position++)
        ck_assert_int_eq(int_argument(plain, position), position);
    ck_assert_ptr_eq((void *)argument(plain, 9), arguments);
    ck_assert_ptr_eq((void *)argument(plain, 10), extra);
}
