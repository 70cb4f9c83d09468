/* After IREE: a backend on the driver API, in a program that must start where there is no driver.
 */
#include "common.h"

int main(void)
{
    CUresult status = cuInit(0);
    if (status) {
        const char *name;
        cuGetErrorName(status, &name);
        return SKIP(name);
    }
    int devices;
    CHECK(cuDeviceGetCount(&devices));
    for (int ordinal = 0; ordinal < devices; ordinal++) {
        char name[128];
        CHECK(cuDeviceGetName(name, sizeof name, ordinal));
        printf("device %d: %s\n", ordinal, name);
    }

    CUcontext context;
    CUmodule module;
    CUfunction square;
    CUdeviceptr memory;
    unsigned values[4] = {1, 2, 3, 4};
    CHECK(cuCtxCreate(&context, 0, 0));
    CHECK(cuModuleLoadData(&module, SQUARE_PTX));
    CHECK(cuModuleGetFunction(&square, module, "square"));
    CHECK(cuMemAlloc(&memory, sizeof values));
    CHECK(cuMemcpyHtoD(memory, values, sizeof values));
    CHECK(cuLaunchKernel(square, 1, 1, 1, 4, 1, 1, 0, NULL, (void *[]){&memory}, NULL));
    CHECK(cuMemcpyDtoH(values, memory, sizeof values));
    printf("%u %u %u %u\n", values[0], values[1], values[2], values[3]);
    CHECK(cuCtxDestroy(context));
    return values[3] != 16;
}
