/* Emulated memory pools. One lock guards every pool and block. Nothing that waits for the GPU runs
 * under it: the GPU may be waiting for a thread that needs a pool. */
#pragma once

#include "base/index.h"
#include "serve/emulate/emulate.h"

#include <sys/queue.h>

/* The attributes of a pool, by their numbers. */
enum {
    POOL_REUSE_AFTER_EVENTS = 1,
    POOL_REUSE_WHEN_DONE,
    POOL_REUSE_WITH_WAITS,
    POOL_THRESHOLD,
    POOL_RESERVED,
    POOL_RESERVED_HIGH,
    POOL_USED,
    POOL_USED_HIGH,
    POOL_ATTRIBUTES
};

struct pool {
    struct index_entry by_handle;
    LIST_ENTRY(pool) link;
    int device;
    bool is_default, is_destroyed;
    size_t max_size;
    size_t references; /* its handle, its blocks, and calls that have let go of the lock */
    uint64_t attributes[POOL_ATTRIBUTES];
    TAILQ_HEAD(block_list, block) idle;
};

/* Those that are not destroyed. */
extern LIST_HEAD(pool_list, pool) pools;

void pools_lock(void);
void pools_unlock(void);

/* Each needs the lock. A pool that one returns, the caller drops; a new one, when its handle is
 * destroyed. */
struct pool *pool_create(int device);
struct pool *pool_from_handle(const void *handle);
struct pool *pool_of_device(int number, bool wants_default);
void pool_drop(struct pool *pool);

/* For a pool that pool_from_handle gave. Its blocks in use keep a destroyed one alive. */
bool pool_make_current(struct pool *pool);
void pool_destroy_handle(struct pool *pool);
