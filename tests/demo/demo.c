/* Built against CUDA 11.2. It declares what it uses, so that the demo needs no toolkit. */
#include <stdio.h>

int cudaGetDeviceCount(int *count);
int cudaMallocAsync(void **memory, size_t size, void *stream);

int main(int count, char **arguments)
{
    int devices = 0;
    void *memory;
    cudaGetDeviceCount(&devices);
    printf("started, and found %d device(s)\n", devices);
    if (count > 1)
        printf("%s: cudaMallocAsync returned %d\n", arguments[1],
               cudaMallocAsync(&memory, 1024, NULL));
    return 0;
}
