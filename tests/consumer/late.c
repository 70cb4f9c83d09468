/* Built against CUDA 12.8 or later: without the shim, it cannot start on an earlier runtime. */
#include <cuda_runtime_api.h>
#include <stdio.h>

void report(void)
{
    int version = 0, device;
    cudaRuntimeGetVersion(&version);
    cudaStreamGetDevice(NULL, &device);
    printf("runtime %d\n", version);
}
