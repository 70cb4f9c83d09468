/* After Proteus: a JIT that takes pointers to runtime functions before any call, and runs a kernel
 * of its own, through the driver, on the runtime's memory. */
#include "common.h"

__device__ unsigned values[4];

__global__ void count_up()
{
    values[threadIdx.x] = threadIdx.x + 1;
}

static cudaError_t (*volatile get_symbol_address)(void **, const void *) = cudaGetSymbolAddress;
static cudaError_t (*volatile launch_kernel)(const void *, dim3, dim3, void **, size_t,
                                             cudaStream_t) = cudaLaunchKernel;

int main()
{
    void *address = nullptr;
    if (cudaError_t status = get_symbol_address(&address, values))
        return SKIP(cudaGetErrorName(status));
    CHECK(launch_kernel((const void *)count_up, 1, 4, nullptr, 0, nullptr));

    CUmodule module;
    CUfunction square;
    void *arguments[] = {&address};
    CHECK(cuModuleLoadData(&module, SQUARE_PTX));
    CHECK(cuModuleGetFunction(&square, module, "square"));
    CHECK(cuLaunchKernel(square, 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, nullptr));

    unsigned result[4];
    CHECK(cudaMemcpyFromSymbol(result, values, sizeof result));
    printf("%u %u %u %u\n", result[0], result[1], result[2], result[3]);
    return result[3] != 16;
}
