#include "serve/emulate/block.h"

#include <stdlib.h>

#define ANY_STREAM ((void *)-1)

/* The latest to be freed comes last. A queue exists only while it has a block. */
struct queue {
    struct index_entry by_key;
    TAILQ_HEAD(places, place) places;
};

static struct index blocks, queues;

static void count(struct pool *pool, int attribute, size_t added, size_t removed)
{
    uint64_t *figure = &pool->attributes[attribute], *high_mark = figure + 1;
    *figure += added - removed;
    if (*figure > *high_mark)
        *high_mark = *figure;
}

static struct key key_of(struct pool *pool, size_t size, void *context, void *stream)
{
    return (struct key){{(uintptr_t)pool, size, (uintptr_t)context, (uintptr_t)stream}};
}

static bool join_queue(struct block *block, struct place *place, void *stream)
{
    struct key key = key_of(block->pool, block->size, block->context, stream);
    struct queue *queue = index_find(&queues, key);
    if (!queue) {
        if (!(queue = malloc(sizeof *queue)))
            return false;
        TAILQ_INIT(&queue->places);
        index_add(&queues, &queue->by_key, key);
    }
    place->queue = queue;
    place->block = block;
    TAILQ_INSERT_TAIL(&queue->places, place, link);
    return true;
}

static void leave_queue(struct place *place)
{
    struct queue *queue = place->queue;
    TAILQ_REMOVE(&queue->places, place, link);
    if (TAILQ_EMPTY(&queue->places)) {
        index_remove(&queues, &queue->by_key);
        free(queue);
    }
}

bool block_make_idle(struct block *block, void *stream)
{
    if (!join_queue(block, &block->places[FREED_ON_STREAM], stream))
        return false;
    if (!join_queue(block, &block->places[FREED_ANYWHERE], ANY_STREAM)) {
        leave_queue(&block->places[FREED_ON_STREAM]);
        return false;
    }
    TAILQ_INSERT_TAIL(&block->pool->idle, block, in_pool);
    block->is_idle = true;
    count(block->pool, POOL_USED, 0, block->size);
    return true;
}

static void leave_queues(struct block *block)
{
    leave_queue(&block->places[FREED_ON_STREAM]);
    leave_queue(&block->places[FREED_ANYWHERE]);
    TAILQ_REMOVE(&block->pool->idle, block, in_pool);
    block->is_idle = false;
}

void block_make_used(struct block *block)
{
    leave_queues(block);
    count(block->pool, POOL_USED, block->size, 0);
}

void block_enter(struct block *block)
{
    block_at(block->address); /* forgets a dead block at this address */
    index_add(&blocks, &block->by_address, key_of_address(block->address));
    block->pool->references++;
    count(block->pool, POOL_RESERVED, block->size, 0);
    count(block->pool, POOL_USED, block->size, 0);
}

void block_disown(struct block *block)
{
    if (block->is_idle)
        leave_queues(block);
    else
        count(block->pool, POOL_USED, 0, block->size);
    count(block->pool, POOL_RESERVED, 0, block->size);
    index_remove(&blocks, &block->by_address);
    pool_drop(block->pool);
}

void block_destroy(struct block *block)
{
    int mode = relax_capture();
    if (DRIVER(cuCtxPushCurrent_v2, block->context) == STATUS_SUCCESS) {
        if (block->event) {
            DRIVER(cuEventSynchronize, block->event);
            DRIVER(cuEventDestroy_v2, block->event);
        }
        if (block->address)
            DRIVER(cuMemFree_v2, block->address);
        DRIVER(cuCtxPopCurrent_v2, &(void *){NULL});
    }
    restore_capture(mode);
    free(block);
}

bool block_is_alive(struct block *block)
{
    if (buffer_id_at(block->address) == block->buffer_id)
        return true;
    block_disown(block);
    free(block);
    return false;
}

struct block *block_at(void *address)
{
    struct block *block = index_find(&blocks, key_of_address(address));
    return block && block_is_alive(block) ? block : NULL;
}

bool block_is_finished(const struct block *block)
{
    int mode = relax_capture();
    int status = DRIVER(cuEventQuery, block->event);
    restore_capture(mode);
    return status == STATUS_SUCCESS;
}

struct block *block_find_idle(struct pool *pool, size_t size, void *context, void *stream)
{
    struct queue *queue;
    while ((queue = index_find(&queues, key_of(pool, size, context, stream)))) {
        struct block *latest = TAILQ_LAST(&queue->places, places)->block;
        if (block_is_alive(latest))
            return latest;
    }
    int passed_over = 0;
    while (pool->attributes[POOL_REUSE_WHEN_DONE] && passed_over < BLOCKS_TO_PASS_OVER &&
           (queue = index_find(&queues, key_of(pool, size, context, ANY_STREAM)))) {
        struct place *first = TAILQ_FIRST(&queue->places);
        if (!block_is_alive(first->block))
            continue;
        if (block_is_finished(first->block))
            return first->block;
        TAILQ_REMOVE(&queue->places, first, link);
        TAILQ_INSERT_TAIL(&queue->places, first, link);
        passed_over++;
    }
    return NULL;
}
