/* A program of Thrust, whose PTX is large. With an argument, it prints the nanoseconds a launch. */
#include <chrono>
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

__global__ void nothing()
{
}

static void time_launches()
{
    const int launches = 200000;
    nothing<<<1, 1>>>();
    auto start = std::chrono::steady_clock::now();
    for (int launch = 0; launch < launches; launch++)
        nothing<<<1, 1>>>();
    cudaDeviceSynchronize();
    std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    printf("%.1f\n", taken.count() / launches);
}

int main(int count, char **)
{
    nothing<<<1, 1>>>();
    if (cudaError_t status = cudaGetLastError())
        return printf("error %d\n", status), 1;
    if (count > 1)
        return time_launches(), 0;
    thrust::device_vector<int> numbers(1000);
    thrust::sequence(numbers.begin(), numbers.end(), 1000, -1);
    thrust::sort(numbers.begin(), numbers.end());
    printf("%d %d\n", int(numbers[41]), thrust::reduce(numbers.begin(), numbers.end()));
    return 0;
}
