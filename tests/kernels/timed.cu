/* timed product|pow|sort: prints the microseconds that the GPU takes for that work, at its best. */
#include <cstdio>
#include <cstring>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

enum { TILE = 16, SIDE = 2048, COUNT = SIDE * SIDE, BLOCK = 256, ROUNDS = 30 };

__global__ void product(const float *a, const float *b, float *c, int side)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int at = 0; at < TILE; at++)
            sum += tile_a[y][at] * tile_b[at][x];
        __syncthreads();
    }
    c[row * side + column] = sum;
}

__global__ void powers(float *values)
{
    double value = values[blockIdx.x * BLOCK + threadIdx.x];
    for (int round = 0; round < 20; round++)
        value = pow(sin(value) + 1.5, 1.3);
    values[blockIdx.x * BLOCK + threadIdx.x] = (float)value;
}

__global__ void fill(float *values)
{
    unsigned at = blockIdx.x * BLOCK + threadIdx.x;
    values[at] = (at * 2654435761U) * 0x1p-32F;
}

/* Thrust would otherwise allocate and free within the timed call. */
struct scratch {
    using value_type = char;
    char *bytes;
    char *allocate(size_t) { return bytes; }
    void deallocate(char *, size_t) {}
};

int main(int count, char **arguments)
{
    float *values = nullptr, best = 1e9;
    cudaEvent_t start, end;
    cudaMalloc(&values, sizeof *values * COUNT * 4);
    scratch room = {(char *)(values + COUNT)};
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    for (int round = 0; round < ROUNDS && count == 2; round++) {
        fill<<<COUNT / BLOCK, BLOCK>>>(values);
        cudaEventRecord(start);
        if (strcmp(arguments[1], "product") == 0)
            product<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(values, values, values + COUNT, SIDE);
        else if (strcmp(arguments[1], "pow") == 0)
            powers<<<COUNT / BLOCK, BLOCK>>>(values);
        else
            thrust::sort(thrust::cuda::par_nosync(room), values, values + COUNT);
        cudaEventRecord(end);
        cudaEventSynchronize(end);
        float milliseconds = 0;
        if (cudaEventElapsedTime(&milliseconds, start, end) || cudaGetLastError())
            return 1;
        best = fminf(best, milliseconds);
    }
    return printf("%.1f\n", best * 1000) < 0;
}
