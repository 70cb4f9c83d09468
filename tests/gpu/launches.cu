/* What nvcc itself generates: registration, <<<...>>>, and a device variable. */
#include "../uses/common.h"

__device__ int total;

template <int Step> __global__ void accumulate(double weight, dim3 shape)
{
    atomicAdd(&total, (int)(weight * Step * shape.z * threadIdx.x));
}

int main()
{
    accumulate<2><<<3, 32>>>(1.5, dim3(1, 1, 2));
    if (cudaError_t status = cudaGetLastError())
        return SKIP(cudaGetErrorName(status));
    accumulate<1><<<1, 5000>>>(1, dim3());
    printf("too many threads: %s\n", cudaGetLastError() ? "refused" : "accepted");
    int result = 0;
    CHECK(cudaMemcpyFromSymbol(&result, total, sizeof result));
    printf("total %d\n", result);
    return result != 3 * 6 * (31 * 32 / 2);
}
