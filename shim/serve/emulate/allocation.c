/* Stream-ordered allocation from emulated pools. A stream that takes an idle block waits for the
 * block's event, or has found it done. */
#include "dispatch/wrapping.h"
#include "serve/emulate/block.h"
#include "serve/emulate/release.h"

#include <stdlib.h>

enum { SMALLEST_BLOCK = 512 };

/* By at most an eighth, so that requests of about one size share their blocks. */
static size_t rounded_up(size_t size)
{
    int step_bits = 60 - __builtin_clzll((size - 1) | ((size_t)SMALLEST_BLOCK * 8));
    return (((size - 1) >> step_bits) + 1) << step_bits;
}

static int reserve_memory(struct block *block, size_t size)
{
    enum { NO_TIMING = 2 };
    int status = DRIVER(cuCtxPushCurrent_v2, block->context);
    if (status)
        return status;
    int mode = relax_capture();
    block->size = rounded_up(size);
    status = DRIVER(cuMemAlloc_v2, &block->address, block->size);
    if (status == STATUS_OUT_OF_MEMORY) {
        pool_release_idle(NULL);
        block->size = size;
        status = DRIVER(cuMemAlloc_v2, &block->address, block->size);
    }
    if (!status)
        status = DRIVER(cuEventCreate, &block->event, NO_TIMING);
    block->buffer_id = buffer_id_at(block->address);
    restore_capture(mode);
    DRIVER(cuCtxPopCurrent_v2, &(void *){NULL});
    return status;
}

/* Called with the lock, which it lets go of meanwhile. */
static int grow(struct pool *pool, size_t size, void *context, void **address)
{
    struct block *block = calloc(1, sizeof *block);
    if (!block)
        return STATUS_OUT_OF_MEMORY;
    *block = (struct block){.pool = pool, .context = context};
    pools_unlock();
    /* What frees a block must now be seen, and so must a plain allocation that finds no room. */
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        wrapping_start(table, WRAP_RELEASE);
    pool_shrink(pool);
    int status = reserve_memory(block, size);
    if (status)
        block_destroy(block);
    pools_lock();
    if (!status) {
        block_enter(block);
        *address = block->address;
    }
    return status;
}

static int take_from(struct pool *pool, size_t size, void *context, void *stream, void **address)
{
    if (size > SIZE_MAX / 4 ||
        (pool->max_size && pool->attributes[POOL_USED] + size > pool->max_size))
        return STATUS_OUT_OF_MEMORY;
    /* A block has the exact size if there was no room for more. */
    struct block *block = block_find_idle(pool, rounded_up(size), context, stream);
    if (!block &&
        (size == rounded_up(size) || !(block = block_find_idle(pool, size, context, stream))))
        return grow(pool, size, context, address);
    /* Even the stream that freed it waits: its handle may now be another stream's or thread's. */
    int status = DRIVER(cuStreamWaitEvent, stream, block->event, 0);
    if (!status) {
        block_make_used(block);
        *address = block->address;
    }
    return status;
}

static int describe_stream(void *stream, void **context, int *device)
{
    void *current = NULL;
    int status = refuse_capture(stream);
    if (status || (status = DRIVER(cuStreamGetCtx, stream, context)) || !device)
        return status;
    DRIVER(cuCtxGetCurrent, &current);
    if (current == *context)
        return DRIVER(cuCtxGetDevice, device);
    if ((status = DRIVER(cuCtxPushCurrent_v2, *context)))
        return status;
    status = DRIVER(cuCtxGetDevice, device);
    DRIVER(cuCtxPopCurrent_v2, &current);
    return status;
}

/* With no handle, from the current pool of the stream's device. */
static int allocate(void **address, size_t size, const void *handle, void *stream)
{
    void *context = NULL;
    int device = 0;
    int status = address ? describe_stream(stream, &context, &device) : STATUS_INVALID_VALUE;
    if (status)
        return status;
    *address = NULL;
    pools_lock();
    struct pool *pool = handle ? pool_from_handle(handle) : pool_of_device(device, false);
    if (!pool)
        status = handle ? STATUS_INVALID_VALUE : STATUS_OUT_OF_MEMORY;
    else if (pool->device != device)
        status = STATUS_NOT_SUPPORTED;
    else if (size)
        status = take_from(pool, size, context, stream, address);
    pool_drop(pool);
    pools_unlock();
    return status;
}

int emulate_cuMemAllocAsync(void **address, size_t size, void *stream)
{
    return allocate(address, size, NULL, stream);
}

int emulate_cuMemAllocFromPoolAsync(void **address, size_t size, void *handle, void *stream)
{
    return handle ? allocate(address, size, handle, stream) : STATUS_INVALID_VALUE;
}

/* For memory from no pool or from a destroyed one, and for a stream of another context. */
static int wait_and_free(void *address, void *stream)
{
    int mode = relax_capture();
    int status = DRIVER(cuStreamSynchronize, stream);
    if (!status && !(status = pool_surrender(address)))
        status = DRIVER(cuMemFree_v2, address);
    restore_capture(mode);
    return status;
}

int emulate_cuMemFreeAsync(void *address, void *stream)
{
    void *context = NULL;
    int status = describe_stream(stream, &context, NULL);
    if (status || !address)
        return status;
    pools_lock();
    struct block *block = block_at(address);
    bool is_kept =
        block && !block->is_idle && block->context == context && !block->pool->is_destroyed &&
        !(status = DRIVER(cuEventRecord, block->event, stream)) && block_make_idle(block, stream);
    pools_unlock();
    return status || is_kept ? status : wait_and_free(address, stream);
}

int emulate_cuMemAllocAsync_ptsz(void **address, size_t size, void *stream)
{
    return DRIVER(cuMemAllocAsync, address, size, per_thread(stream));
}

int emulate_cuMemAllocFromPoolAsync_ptsz(void **address, size_t size, void *handle, void *stream)
{
    return DRIVER(cuMemAllocFromPoolAsync, address, size, handle, per_thread(stream));
}

int emulate_cuMemFreeAsync_ptsz(void *address, void *stream)
{
    return DRIVER(cuMemFreeAsync, address, per_thread(stream));
}
