/* A kernel that gives 42 by way of a device variable, a constant and a device function.
 *
 *   -DNEWER        uses an instruction of PTX 9.1, in a form that the shim does not rewrite
 *   -DHEAVY        takes more registers than a block of 1,024 threads has, unless it is limited
 *   -DCALLER       leaves the function to a second file, which is this one with -DCALLEE
 *   -DPROGRAM      adds a main that launches it, and sets the variables from the host. With an
 *                  argument, a launch is its first call */
#include <cstdio>

#ifdef CALLER
__device__ int sum(int left, int right);
#else
__device__ int sum(int left, int right)
{
    int total = left + right;
#ifdef NEWER
    asm volatile("{ .local .u32 cells[1]; st.volatile.local.u32 cells[0], %0;"
                 "  ld.volatile.local.u32 %0, cells[0]; }"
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
#ifdef HEAVY
    int held[100], mixed = 0;
#pragma unroll
    for (int &value : held)
        value = static_cast<int>(clock());
#pragma unroll
    for (int value : held)
        mixed = mixed * held[99] + value;
    if (constant < 0)
        variable = mixed;
#endif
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

static __global__ void nothing()
{
}

int main(int count, char **)
{
    if (count > 1)
        nothing<<<1, 1>>>();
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
