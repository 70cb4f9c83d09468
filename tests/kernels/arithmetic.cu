/* Results that depend on which compiler made the machine code. It should print "5 0 2^-24 42",
 * and with -fmad=false "5 0 0 42". */
#include <cstdio>

/* For sm_90, the compilers of drivers 575 to 595 lose the negation, and give 2. */
__global__ void largest(int *values)
{
    values[0] = max(max(-values[1], values[2]), values[3]);
}

/* One product is rounded because it is volatile, and the other only under -fmad=false. A fused
 * operation would leave 2 to the -24. */
__global__ void rounded(float *values, int *elements)
{
    volatile float product = values[1] * values[1];
    values[0] = product - values[2];
    asm("{ .reg .f32 product; mul.f32 product, %1, %1; sub.f32 %0, product, %2; }"
        : "=f"(values[3])
        : "f"(values[3]), "f"(values[2]));

    volatile int cells[4] = {1, 2, 3, 4};
    if (elements[2] == 1)
        cells[elements[3]] = 40;
    elements[1] = cells[2] + cells[elements[2]];
}

int main()
{
    struct data {
        int numbers[4] = {0, -5, 1, 2};
        float reals[4] = {-1, 1 + 0x1p-12F, 1 + 0x1p-11F, 1 + 0x1p-12F};
    } host, *device = nullptr;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    largest<<<1, 1>>>(device->numbers);
    rounded<<<1, 1>>>(device->reals, device->numbers);
    if (cudaError_t status = cudaGetLastError())
        return printf("error %d\n", status), 1;
    cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %g %g %d\n", host.numbers[0], host.reals[0], host.reals[3], host.numbers[1]);
    return 0;
}
