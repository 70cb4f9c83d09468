// Built as nvcc builds by default, with a static runtime. "batch" adds a call of CUDA 12.8, and
// "driver" prints the driver's release.
#include <cstdio>
#include <cstring>

constexpr int COUNT = 256;

__global__ void square(int *values)
{
    values[threadIdx.x] = threadIdx.x * threadIdx.x;
}

int main(int count, char **arguments)
{
    const char *mode = count > 1 ? arguments[1] : "";
    int *values = nullptr, results[COUNT] = {}, sum = 0, driver = 0;
    cudaStream_t stream = nullptr;
    cudaMalloc(&values, 2 * sizeof results);
    cudaMemset(values, 0, 2 * sizeof results);
    cudaStreamCreate(&stream);
    square<<<1, COUNT, 0, stream>>>(values);

    void *from = values, *to = values + COUNT;
    size_t size = sizeof results, first = 0, failed = 0;
    cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
    if (!strcmp(mode, "batch"))
        cudaMemcpyBatchAsync(&to, &from, &size, 1, &attributes, &first, 1, &failed, stream);
    else
        cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
    cudaMemcpy(results, to, size, cudaMemcpyDeviceToHost);
    for (int result : results)
        sum += result;
    printf("sum %d, status %d\n", sum, cudaGetLastError());
    if (!strcmp(mode, "driver") && cudaDriverGetVersion(&driver) == cudaSuccess)
        printf("driver %d\n", driver);
}
