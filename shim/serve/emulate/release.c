#include "serve/emulate/release.h"

#include "serve/emulate/block.h"

static void take_out(struct block *block, struct block_list *released)
{
    block_disown(block);
    TAILQ_INSERT_TAIL(released, block, in_pool);
}

/* Freeing may wait for the GPU, so it comes after the lock. */
static void unlock_and_destroy(struct block_list *released)
{
    pools_unlock();
    for (struct block *block = TAILQ_FIRST(released), *next; block; block = next) {
        next = TAILQ_NEXT(block, in_pool);
        block_destroy(block);
    }
}

static bool leaves_enough(const struct block *block, size_t keep)
{
    return block->pool->attributes[POOL_RESERVED] - block->size >= keep;
}

void pool_trim(struct pool *pool, size_t keep)
{
    struct block_list released = TAILQ_HEAD_INITIALIZER(released);
    pools_lock();
    for (struct block *block = TAILQ_FIRST(&pool->idle), *next;
         block && pool->attributes[POOL_RESERVED] > keep; block = next) {
        next = TAILQ_NEXT(block, in_pool);
        if (leaves_enough(block, keep) && block_is_alive(block) && block_is_finished(block))
            take_out(block, &released);
    }
    unlock_and_destroy(&released);
}

/* NVIDIA's pool shrinks to its threshold at a synchronisation, which this one does not see. It
 * shrinks as it grows instead, once its idle blocks outweigh the most that was ever in use. */
static bool is_surplus(const struct block *block)
{
    const uint64_t *attributes = block->pool->attributes;
    return attributes[POOL_RESERVED] - attributes[POOL_USED] > attributes[POOL_USED_HIGH] &&
           leaves_enough(block, attributes[POOL_THRESHOLD]);
}

/* This also meets, and forgets, the blocks of contexts that are gone. */
void pool_shrink(struct pool *pool)
{
    struct block_list released = TAILQ_HEAD_INITIALIZER(released);
    struct block *block;
    pools_lock();
    for (int passed_over = 0;
         passed_over < BLOCKS_TO_PASS_OVER && (block = TAILQ_FIRST(&pool->idle));) {
        if (!block_is_alive(block))
            continue;
        if (is_surplus(block) && block_is_finished(block)) {
            take_out(block, &released);
        } else {
            TAILQ_REMOVE(&pool->idle, block, in_pool);
            TAILQ_INSERT_TAIL(&pool->idle, block, in_pool);
            passed_over++;
        }
    }
    unlock_and_destroy(&released);
}

static void take_all(struct pool *pool, struct block_list *released)
{
    for (struct block *block; (block = TAILQ_FIRST(&pool->idle));)
        if (block_is_alive(block))
            take_out(block, released);
}

void pool_release_idle(struct pool *pool)
{
    struct block_list released = TAILQ_HEAD_INITIALIZER(released);
    pools_lock();
    if (pool)
        take_all(pool, &released);
    else
        LIST_FOREACH(pool, &pools, link)
    take_all(pool, &released);
    unlock_and_destroy(&released);
}

int pool_surrender(void *address)
{
    pools_lock();
    struct block *block = block_at(address);
    bool is_free = block && block->is_idle;
    if (block && !is_free)
        block_disown(block);
    pools_unlock();
    if (block && !is_free) {
        block->address = NULL;
        block_destroy(block);
    }
    return is_free ? STATUS_INVALID_VALUE : STATUS_SUCCESS;
}
