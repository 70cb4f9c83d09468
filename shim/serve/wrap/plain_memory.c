/* Once an emulated pool holds memory, plain frees can be given its blocks, and plain allocations
 * can need the room that its idle blocks take. */
#include "dispatch/bind.h"
#include "dispatch/last_error.h"
#include "serve/emulate/release.h"

int wrap_cuMemFree_v2(void *address)
{
    int status = pool_surrender(address);
    return status ? status : DRIVER(cuMemFree_v2, address);
}

int wrap_cuMemAlloc_v2(void **address, size_t size)
{
    int status = DRIVER(cuMemAlloc_v2, address, size);
    if (status != STATUS_OUT_OF_MEMORY)
        return status;
    pool_release_idle(NULL);
    return DRIVER(cuMemAlloc_v2, address, size);
}

int wrap_cudaMalloc(enum table table, void **address, size_t size)
{
    int earlier_error = FUNCTION(table, cudaPeekAtLastError)();
    int status = FORWARD(table, cudaMalloc, address, size);
    if (status != STATUS_OUT_OF_MEMORY)
        return status;
    last_error_restore(table, earlier_error);
    pool_release_idle(NULL);
    return RUNTIME(table, cudaMalloc, address, size);
}

int wrap_cudaFree(enum table table, void *address)
{
    int status = last_error_record(table, pool_surrender(address));
    return status ? status : FORWARD(table, cudaFree, address);
}
