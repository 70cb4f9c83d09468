/* Compiled once for each NUMBER from 1 up, this makes a program with that many images, and uses
 * them all. With NUMBER 0 it is the main, which prints their sum. */
#include <cstdio>

struct launcher {
    void (*launch)(int *sum);
    launcher *next;
};
extern launcher *launchers;

#if NUMBER
static __global__ void add(int *sum)
{
    *sum += NUMBER;
}

static launcher own = {[](int *sum) { add<<<1, 1>>>(sum); }, launchers};
static launcher *listed = launchers = &own;
#else
launcher *launchers;

int main()
{
    int *sum = nullptr, result = 0;
    cudaMalloc(&sum, sizeof *sum);
    cudaMemset(sum, 0, sizeof *sum);
    for (launcher *each = launchers; each; each = each->next)
        each->launch(sum);
    cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result);
    return cudaGetLastError();
}
#endif
