/* Prints the architecture that its kernel was compiled for, and then what each way of asking says.
 * With -DLACKING the kernel has an instruction that came after sm_90. */
#include <cstdio>
#include <cuda.h>
#include <dlfcn.h>

__global__ void tell(int *architecture)
{
#ifdef __CUDA_ARCH__
    *architecture = __CUDA_ARCH__ / 10;
#endif
#ifdef LACKING
    asm volatile("{ .reg .b8 packed; cvt.rn.satfinite.e2m1x2.f32 packed, %0, %0; }" ::"f"(1.0F));
#endif
}

#define OF_DRIVER(name)                                                                            \
    reinterpret_cast<decltype(&name)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))

int main()
{
    int *told = nullptr, inside = 0, of_function = 0, of_kernel = 0, with_no_context = 0;
    cudaMalloc(&told, sizeof *told);
    tell<<<1, 1>>>(told);
    if (cudaError_t status = cudaGetLastError())
        return printf("error %d\n", status), 1;
    cudaMemcpy(&inside, told, sizeof inside, cudaMemcpyDeviceToHost);

    cudaFuncAttributes attributes = {};
    cudaFunction_t function = nullptr;
    cudaKernel_t kernel = nullptr;
    cudaFuncGetAttributes(&attributes, tell);
    cudaGetFuncBySymbol(&function, reinterpret_cast<void *>(tell));
    cudaGetKernel(&kernel, tell);
    OF_DRIVER(cuFuncGetAttribute)(&of_function, CU_FUNC_ATTRIBUTE_PTX_VERSION, function);
    OF_DRIVER(cuKernelGetAttribute)(&of_kernel, CU_FUNC_ATTRIBUTE_PTX_VERSION, kernel, 0);
    OF_DRIVER(cuCtxSetCurrent)(nullptr);
    OF_DRIVER(cuKernelGetAttribute)(&with_no_context, CU_FUNC_ATTRIBUTE_PTX_VERSION, kernel, 0);
    printf("%d: %d %d %d %d\n", inside, attributes.ptxVersion, of_function, of_kernel,
           with_no_context);
}
