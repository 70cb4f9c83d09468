/* Prints the largest block of kernels that call functions, from few registers to more than a block
 * of 1,024 threads can have. Compiled as if for -rdc, most of them would need more. */
#include <cstdio>
#include <initializer_list>

template <int SUMS> __global__ void forces(double *values, int count)
{
    double sums[SUMS] = {};
    for (int other = 0; other < count; other++) {
        double distance = sqrt(fabs(values[threadIdx.x] - values[other]) + 1);
        double force = pow(distance, -14.0) - sin(distance) / values[other];
#pragma unroll
        for (int at = 0; at < SUMS; at++)
            sums[at] += force * values[other * at];
    }
    for (int at = 0; at < SUMS; at++)
        values[threadIdx.x * SUMS + at] = sums[at];
}

int main()
{
    for (auto kernel : {forces<1>, forces<4>, forces<8>, forces<12>, forces<20>, forces<32>}) {
        cudaFuncAttributes attributes = {};
        if (cudaError_t status = cudaFuncGetAttributes(&attributes, kernel))
            return printf("error %d\n", status), 1;
        printf("%d\n", attributes.maxThreadsPerBlock);
    }
    return 0;
}
