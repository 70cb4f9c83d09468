/* A kernel that gives 42 by way of a device variable, a constant and a device function.
 *
 *   -DNEWER        uses an instruction of PTX 9.1, which no 13.0 driver compiles
 *   -DCALLER       leaves the function to a second file, which is this one with -DCALLEE
 *   -DPROGRAM      adds a main that launches it, and sets the variables from the host */
#include <cstdio>

#ifdef CALLER
__device__ int sum(int left, int right);
#else
__device__ int sum(int left, int right)
{
    int total = left + right;
#ifdef NEWER
    asm volatile("{ .local .u32 cell; st.volatile.local.u32 [cell], %0;"
                 "  ld.volatile.local.u32 %0, [cell]; }"
                 : "+r"(total));
#endif
    return total;
}
#endif

#ifndef CALLEE
__device__ int variable = 40;
__constant__ int constant = 2;

extern "C" __global__ void answer(int *result)
{
    *result = sum(variable, constant);
}
#endif

#if defined(PROGRAM) && !defined(CALLEE)
static int launch(int *result)
{
    int value = 0;
    answer<<<1, 1>>>(result);
    if (cudaError_t status = cudaGetLastError())
        return -status;
    cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

int main()
{
    int *result = nullptr, hundred = 100, eleven = 11;
    cudaMalloc(&result, sizeof *result);
    int first = launch(result);
    if (first < 0)
        return printf("error %d\n", -first), 1;
    cudaMemcpyToSymbol(variable, &hundred, sizeof hundred);
    cudaMemcpyToSymbol(constant, &eleven, sizeof eleven);
    printf("%d %d\n", first, launch(result));
    return 0;
}
#endif
