/* After RMM: an allocator on memory pools, which falls back to cudaMalloc. */
#include "common.h"

static cudaMemPool_t pool;

static void create_pool_if_supported(void)
{
    int is_supported = 0;
    if (cudaDeviceGetAttribute(&is_supported, cudaDevAttrMemoryPoolsSupported, 0) || !is_supported)
        return;
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, 0}};
    CHECK(cudaMemPoolCreate(&pool, &properties));
    CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &(size_t){1 << 24}));
    CHECK(cudaDeviceSetMemPool(0, pool));
}

int main(int count, char **arguments)
{
    int devices = 0;
    cudaError_t status = cudaGetDeviceCount(&devices);
    if (status)
        return SKIP(cudaGetErrorName(status));
    cudaStream_t stream = NULL;
    CHECK(cudaStreamCreate(&stream));
    create_pool_if_supported();

    unsigned total = 0;
    for (int round = 1; round <= 16; round++) {
        char *memory = NULL;
        unsigned char last = 0;
        size_t size = (size_t)1000 * round;
        CHECK(pool ? cudaMallocAsync((void **)&memory, size, stream)
                   : cudaMalloc((void **)&memory, size));
        CHECK(cudaMemsetAsync(memory, round, size, stream));
        CHECK(cudaMemcpyAsync(&last, memory + size - 1, 1, cudaMemcpyDeviceToHost, stream));
        CHECK(pool ? cudaFreeAsync(memory, stream) : cudaFree(memory));
        CHECK(cudaStreamSynchronize(stream));
        total += last;
    }
    printf("total %u\n", total);
    if (count > 1)
        printf("%s: %s\n", arguments[1], pool ? "a pool" : "cudaMalloc");
    if (pool)
        CHECK(cudaMemPoolDestroy(pool));
    return total != 16 * 17 / 2;
}
