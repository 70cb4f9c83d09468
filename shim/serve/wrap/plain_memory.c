/* Once an emulated pool holds memory, plain frees can be given its blocks, and plain allocations
 * can need the room that its idle blocks take. */
#include "dispatch/bind.h"
#include "dispatch/last_error.h"
#include "serve/emulate/pool.h"

/* The program made this call, so for a major that has no runtime it must be an ordinary stub. */
#define FORWARD(table, name, ...) ((word_function)bind_target(table, F_##name))(WORDS(__VA_ARGS__))

int wrap_cuMemFree_v2_DRIVER(void *address)
{
    int status = pool_surrender(address);
    return status ? status : DRIVER(cuMemFree_v2, address);
}

int wrap_cuMemAlloc_v2_DRIVER(void **address, size_t size)
{
    int status = DRIVER(cuMemAlloc_v2, address, size);
    if (status != STATUS_OUT_OF_MEMORY)
        return status;
    pool_release(NULL, 0, WAIT_FOR_BLOCKS);
    return DRIVER(cuMemAlloc_v2, address, size);
}

static int runtime_allocate(enum table table, void **address, size_t size)
{
    int earlier_error = RUNTIME(table, cudaPeekAtLastError, 0);
    int status = FORWARD(table, cudaMalloc, address, size);
    if (status != STATUS_OUT_OF_MEMORY)
        return status;
    last_error_restore(table, earlier_error);
    pool_release(NULL, 0, WAIT_FOR_BLOCKS);
    return RUNTIME(table, cudaMalloc, address, size);
}

#define X(major, soname)                                                                           \
    int wrap_cudaMalloc_##major(void **address, size_t size)                                       \
    {                                                                                              \
        return runtime_allocate(TABLE_##major, address, size);                                     \
    }                                                                                              \
    int wrap_cudaFree_##major(void *address)                                                       \
    {                                                                                              \
        int status = last_error_record(TABLE_##major, pool_surrender(address));                    \
        return status ? status : FORWARD(TABLE_##major, cudaFree, address);                        \
    }
FOR_EACH_MAJOR(X)
