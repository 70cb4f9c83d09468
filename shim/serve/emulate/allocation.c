/* Stream-ordered allocation from emulated pools.
 *
 * Each block is one cuMemAlloc. Freeing it records its event on the stream, and that event alone
 * says when it may be touched again: a stream that reuses it waits for the event, or finds it done.
 */
#include "serve/emulate/allocation.h"

#include "dispatch/wrapping.h"

#include <search.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 512, BLOCKS_TO_EXAMINE = 16 };

struct block {
    void *address;
    size_t size;
    uint64_t buffer_id;
    struct pool *pool;
    void *context, *event, *freed_on;
    bool is_idle;
    TAILQ_ENTRY(block) link;
};

static void *blocks_by_address;

static int compare_addresses(const void *one, const void *other)
{
    uintptr_t first = (uintptr_t)((const struct block *)one)->address;
    uintptr_t second = (uintptr_t)((const struct block *)other)->address;
    return (first > second) - (first < second);
}

/* Sizes are rounded up by at most an eighth. */
static int step_bits(size_t size)
{
    return 60 - __builtin_clzll((size - 1) | ((size_t)SMALLEST_BLOCK * 8));
}

static size_t steps_in(size_t size)
{
    return ((size - 1) >> step_bits(size)) + 1;
}

static struct block_queue *queue_for(struct pool *pool, size_t size)
{
    return &pool->idle[(size_t)step_bits(size) * 8 + steps_in(size) - 1];
}

static void count(struct pool *pool, int attribute, size_t added, size_t removed)
{
    uint64_t *figure = &pool->attributes[attribute], *high_mark = figure + 1;
    *figure += added - removed;
    if (*figure > *high_mark)
        *high_mark = *figure;
}

/* An address is used again after a device reset, but this number never is. 0 for no allocation. */
static uint64_t buffer_id_at(void *address)
{
    enum { BUFFER_ID = 7 };
    uint64_t id = 0;
    DRIVER(cuPointerGetAttribute, &id, BUFFER_ID, address);
    return id;
}

/* Takes the block off the books, and leaves its memory and its event to the caller. */
static void disown(struct block *block)
{
    if (block->is_idle)
        TAILQ_REMOVE(queue_for(block->pool, block->size), block, link);
    else
        count(block->pool, POOL_USED, 0, block->size);
    count(block->pool, POOL_RESERVED, 0, block->size);
    tdelete(block, &blocks_by_address, compare_addresses);
    pool_drop(block->pool);
}

/* Memory and event may both have died with their context. Such a block is forgotten here. */
static bool is_alive(struct block *block)
{
    if (buffer_id_at(block->address) == block->buffer_id)
        return true;
    disown(block);
    free(block);
    return false;
}

static struct block *find_block(void *address)
{
    struct block **found =
        tfind(&(struct block){.address = address}, &blocks_by_address, compare_addresses);
    return found && is_alive(*found) ? *found : NULL;
}

static void destroy(struct block *block)
{
    if (DRIVER(cuCtxPushCurrent_v2, block->context) == STATUS_SUCCESS) {
        if (block->event) {
            DRIVER(cuEventSynchronize, block->event);
            DRIVER(cuEventDestroy_v2, block->event);
        }
        if (block->address)
            DRIVER(cuMemFree_v2, block->address);
        DRIVER(cuCtxPopCurrent_v2, &(void *){NULL});
    }
    free(block);
}

static bool is_finished(const struct block *block)
{
    int mode = relax_capture();
    int status = DRIVER(cuEventQuery, block->event);
    restore_capture(mode);
    return status == STATUS_SUCCESS;
}

/* Moves idle blocks to `released`, largest first. */
static void collect(struct pool *pool, size_t keep, enum patience patience,
                    struct block_queue *released)
{
    for (int size_class = SIZE_CLASSES; size_class--;) {
        struct block *next = TAILQ_FIRST(&pool->idle[size_class]);
        for (struct block *block; (block = next) && pool->attributes[POOL_RESERVED] > keep;) {
            next = TAILQ_NEXT(block, link);
            if (is_alive(block) && (patience == WAIT_FOR_BLOCKS || is_finished(block))) {
                disown(block);
                TAILQ_INSERT_HEAD(released, block, link);
            }
        }
    }
}

void pool_release(struct pool *pool, size_t keep, enum patience patience)
{
    struct block_queue released = TAILQ_HEAD_INITIALIZER(released);
    pools_lock();
    for (struct pool *each = LIST_FIRST(&pools); each; each = LIST_NEXT(each, link))
        if (pool ? each == pool : !each->is_destroyed)
            collect(each, keep, patience, &released);
    pools_unlock();

    int mode = relax_capture();
    for (struct block *block = TAILQ_FIRST(&released), *next; block; block = next) {
        next = TAILQ_NEXT(block, link);
        destroy(block);
    }
    restore_capture(mode);
}

/* The latest block that this stream freed, or else the oldest that any stream has finished with. */
static struct block *find_idle(struct pool *pool, size_t size, void *context, void *stream)
{
    struct block_queue *queue = queue_for(pool, size);
    struct block *block, *next = TAILQ_FIRST(queue);
    for (int seen = 0; (block = next) && seen < BLOCKS_TO_EXAMINE; seen++) {
        next = TAILQ_NEXT(block, link);
        if (block->freed_on == stream && block->context == context && block->size >= size &&
            is_alive(block))
            return block;
    }
    next = pool->attributes[POOL_REUSE_WHEN_DONE] ? TAILQ_LAST(queue, block_queue) : NULL;
    for (int seen = 0; (block = next) && seen < BLOCKS_TO_EXAMINE; seen++) {
        next = TAILQ_PREV(block, block_queue, link);
        if (block->context == context && block->size >= size && is_alive(block) &&
            is_finished(block))
            return block;
    }
    return NULL;
}

/* Even the stream that freed it waits: its handle may now be another stream's, or another thread's.
 */
static int reuse(struct block *block, void *stream)
{
    int status = DRIVER(cuStreamWaitEvent, stream, block->event, 0);
    if (status)
        return status;
    TAILQ_REMOVE(queue_for(block->pool, block->size), block, link);
    block->is_idle = false;
    count(block->pool, POOL_USED, block->size, 0);
    return STATUS_SUCCESS;
}

static int reserve_memory(struct block *block, size_t size)
{
    enum { NO_TIMING = 2 };
    int status = DRIVER(cuCtxPushCurrent_v2, block->context);
    if (status)
        return status;
    block->size = steps_in(size) << step_bits(size);
    status = DRIVER(cuMemAlloc_v2, &block->address, block->size);
    if (status == STATUS_OUT_OF_MEMORY) {
        pool_release(NULL, 0, WAIT_FOR_BLOCKS);
        block->size = size;
        status = DRIVER(cuMemAlloc_v2, &block->address, block->size);
    }
    if (!status)
        status = DRIVER(cuEventCreate, &block->event, NO_TIMING);
    block->buffer_id = buffer_id_at(block->address);
    DRIVER(cuCtxPopCurrent_v2, &(void *){NULL});
    return status;
}

/* A pool does not see synchronisation, at which NVIDIA's shrinks to its threshold. It shrinks here
 * instead, before it grows, once its idle blocks outweigh all that was ever in use. */
static size_t bytes_to_keep(const struct pool *pool)
{
    const uint64_t *attributes = pool->attributes;
    uint64_t worth_keeping = attributes[POOL_USED] + attributes[POOL_USED_HIGH];
    return attributes[POOL_THRESHOLD] > worth_keeping ? attributes[POOL_THRESHOLD] : worth_keeping;
}

static int enter_in_books(struct block *block)
{
    find_block(block->address); /* forgets a dead block at this address */
    if (!tsearch(block, &blocks_by_address, compare_addresses))
        return STATUS_OUT_OF_MEMORY;
    block->pool->references++;
    count(block->pool, POOL_RESERVED, block->size, 0);
    count(block->pool, POOL_USED, block->size, 0);
    return STATUS_SUCCESS;
}

/* Called with the lock, which it lets go of meanwhile. */
static int grow(struct pool *pool, size_t size, void *context, void **address)
{
    struct block *block = calloc(1, sizeof *block);
    if (!block)
        return STATUS_OUT_OF_MEMORY;
    *block = (struct block){.pool = pool, .context = context};
    size_t keep = bytes_to_keep(pool);
    pools_unlock();
    /* What frees a block must now be seen, and so must a plain allocation that finds no room. */
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        wrapping_start(table, WRAP_RELEASE);
    pool_release(pool, keep, FINISHED_BLOCKS_ONLY);

    int mode = relax_capture();
    int status = reserve_memory(block, size);
    pools_lock();
    if (status || (status = enter_in_books(block))) {
        pools_unlock();
        destroy(block);
        pools_lock();
    } else {
        *address = block->address;
    }
    restore_capture(mode);
    return status;
}

static int take_from(struct pool *pool, size_t size, void *context, void *stream, void **address)
{
    if (size > SIZE_MAX / 4 ||
        (pool->max_size && pool->attributes[POOL_USED] + size > pool->max_size))
        return STATUS_OUT_OF_MEMORY;
    struct block *block = find_idle(pool, size, context, stream);
    if (!block)
        return grow(pool, size, context, address);
    int status = reuse(block, stream);
    if (!status)
        *address = block->address;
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

int pool_surrender(void *address)
{
    pools_lock();
    struct block *block = address ? find_block(address) : NULL;
    bool is_free = block && block->is_idle;
    if (block && !is_free)
        disown(block);
    pools_unlock();
    if (block && !is_free) {
        block->address = NULL;
        destroy(block);
    }
    return is_free ? STATUS_INVALID_VALUE : STATUS_SUCCESS;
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
    struct block *block = find_block(address);
    bool can_keep =
        block && !block->is_idle && block->context == context && !block->pool->is_destroyed;
    if (can_keep && !(status = DRIVER(cuEventRecord, block->event, stream))) {
        block->is_idle = true;
        block->freed_on = stream;
        TAILQ_INSERT_HEAD(queue_for(block->pool, block->size), block, link);
        count(block->pool, POOL_USED, 0, block->size);
    }
    pools_unlock();
    return can_keep ? status : wait_and_free(address, stream);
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
