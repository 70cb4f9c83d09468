/* After VTK-m: an allocator that uses managed memory if it is given any argument. The hints take
 * other arguments in CUDA 13 than in 12, under the same names. */
#include "common.h"

enum { SIZE = 1024 };

static enum cudaMemoryType type_of(const void *pointer)
{
    struct cudaPointerAttributes attributes = {0};
    if (cudaPointerGetAttributes(&attributes, pointer))
        cudaGetLastError();
    return attributes.type;
}

static void prepare_for_device(void *memory)
{
#if CUDART_VERSION >= 13000
    struct cudaMemLocation device = {.type = cudaMemLocationTypeDevice, .id = 0};
    CHECK(cudaMemAdvise(memory, SIZE, cudaMemAdviseSetPreferredLocation, device));
    CHECK(cudaMemPrefetchAsync(memory, SIZE, device, 0, cudaStreamPerThread));
#else
    CHECK(cudaMemAdvise(memory, SIZE, cudaMemAdviseSetPreferredLocation, 0));
    CHECK(cudaMemPrefetchAsync(memory, SIZE, 0, cudaStreamPerThread));
#endif
}

int main(int count, char **arguments)
{
    (void)arguments;
    int devices = 0, is_managed = count > 1;
    cudaError_t status = cudaGetDeviceCount(&devices);
    if (status)
        return SKIP(cudaGetErrorName(status));
    void *memory = NULL;
    unsigned char host[SIZE] = {0};
    CHECK(is_managed ? cudaMallocManaged(&memory, SIZE, cudaMemAttachGlobal)
                     : cudaMalloc(&memory, SIZE));
    if (is_managed)
        prepare_for_device(memory);
    CHECK(cudaMemset(memory, 5, SIZE));
    CHECK(cudaMemcpy(host, memory, SIZE, cudaMemcpyDefault));
    printf("types %d and %d, value %d\n", type_of(memory), type_of(host), host[SIZE - 1]);
    CHECK(cudaFree(memory));
    CHECK(cudaGetLastError());
    return host[SIZE - 1] != 5;
}
