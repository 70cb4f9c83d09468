/* The books of emulated pools. A block is one cuMemAlloc, and is in use or idle. Freeing it records
 * its event on the stream, and that event alone says when it may be touched again.
 * Every function but block_destroy needs the pools' lock. */
#pragma once

#include "serve/emulate/pool.h"

/* An idle block stands in two queues of blocks of its pool, context and size: one with those that
 * the same stream freed, and one with all. */
enum { FREED_ON_STREAM, FREED_ANYWHERE, QUEUES_OF_A_BLOCK };

struct block {
    struct index_entry by_address;
    void *address;
    size_t size;
    uint64_t buffer_id;
    struct pool *pool;
    void *context, *event;
    bool is_idle;
    TAILQ_ENTRY(block) in_pool;
    struct place {
        TAILQ_ENTRY(place) link;
        struct queue *queue;
        struct block *block;
    } places[QUEUES_OF_A_BLOCK];
};

/* Enters a new block, as in use. */
void block_enter(struct block *block);
/* Takes it off the books, and leaves its memory and its event to the caller. */
void block_disown(struct block *block);
/* Waits for its event, and gives all back. A NULL address is left alone. */
void block_destroy(struct block *block);

/* The live block that starts there, or NULL. */
struct block *block_at(void *address);
/* Memory and event may both have died with their context. Such a block is forgotten, and freed. */
bool block_is_alive(struct block *block);
bool block_is_finished(const struct block *block);

/* False if the host has no memory for the queues. */
bool block_make_idle(struct block *block, void *stream);
void block_make_used(struct block *block);

/* The latest that this stream freed, or else one that the GPU has finished with, or NULL. */
struct block *block_find_idle(struct pool *pool, size_t size, void *context, void *stream);

/* A search gives up after this many blocks that it cannot take, and sends each to the back of its
 * queue. So a call costs the same however many are idle, and a stalled stream hides no others. */
enum { BLOCKS_TO_PASS_OVER = 2 };
