/* What programs do with their kernels, besides launching one. It prints the same whichever nvcc
 * built it. With RELOCATABLE, for -rdc=true, a kernel also launches a kernel. */
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>
#include <thread>
#include <vector>

namespace groups = cooperative_groups;

__device__ int counter = 5;

static void show(const char *feature, const int *result)
{
    int value = -1;
    cudaError_t launch = cudaGetLastError();
    cudaError_t copy = cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost);
    printf("%s: %d, status %d %d\n", feature, value, launch, copy);
}

__global__ void count(int *result)
{
    *result = atomicAdd(&counter, 1) + 1;
}

struct shape {
    __device__ virtual int corners() const = 0;
};
struct square : shape {
    __device__ int corners() const override
    {
        return 4;
    }
};

__global__ void allocate_and_print(int *result)
{
    square *own = new square;
    *result = static_cast<shape *>(own)->corners();
    printf("the device says %d\n", *result);
    delete own;
}

__global__ void sum_over_grid(int *result)
{
    if (groups::this_grid().thread_rank() == 0)
        *result = 0;
    groups::this_grid().sync();
    atomicAdd(result, 1);
}

__global__ void multiply(int *result)
{
    using namespace nvcuda::wmma;
    __shared__ __align__(32) float product[256];
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(left, 2);
    fill_fragment(right, 3);
    fill_fragment(sum, 0);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(product, sum, 16, mem_row_major);
    __syncwarp();
    *result = static_cast<int>(product[17]);
}

#ifdef RELOCATABLE
__global__ void launch_another(int *result)
{
    count<<<1, 1>>>(result);
}
#endif

static void launch_in_a_graph(int *result)
{
    cudaStream_t stream;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    multiply<<<1, 32, 0, stream>>>(result);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph, 0);
    cudaGraphLaunch(executable, stream);
}

int main(int count_of_arguments, char **)
{
    int *result = nullptr;
    cudaMalloc(&result, sizeof *result);
    /* With an argument, the image is first needed during a capture. */
    if (count_of_arguments > 1) {
        launch_in_a_graph(result);
        show("a first launch in a capture", result);
    }

    std::vector<std::thread> threads;
    for (int at = 0; at < 8; at++)
        threads.emplace_back([=] { count<<<1, 1>>>(result); });
    for (std::thread &thread : threads)
        thread.join();
    show("threads that launch at once", result);

    allocate_and_print<<<1, 1>>>(result);
    show("the device's heap, a virtual call and printf", result);
    void *arguments[] = {&result};
    cudaLaunchCooperativeKernel(reinterpret_cast<void *>(sum_over_grid), 4, 32, arguments);
    show("a cooperative launch", result);
    launch_in_a_graph(result);
    show("tensor cores, in a graph", result);
#ifdef RELOCATABLE
    launch_another<<<1, 1>>>(result);
    show("a launch from the device", result);
#endif

    cudaDeviceReset();
    cudaMalloc(&result, sizeof *result);
    count<<<1, 1>>>(result);
    show("after a reset", result);
    return 0;
}
