#include "serve/emulate/pool.h"

#include <pthread.h>
#include <stdlib.h>

struct pool_list pools;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void guard_fork(void)
{
    pthread_atfork(pools_lock, pools_unlock, pools_unlock);
}

void pools_lock(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_fork);
    pthread_mutex_lock(&lock);
}

void pools_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

struct pool *pool_create(int device)
{
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    pool->device = device;
    pool->references = 1;
    for (int reuse = POOL_REUSE_AFTER_EVENTS; reuse <= POOL_REUSE_WITH_WAITS; reuse++)
        pool->attributes[reuse] = 1;
    for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
        TAILQ_INIT(&pool->idle[size_class]);
    LIST_INSERT_HEAD(&pools, pool, link);
    return pool;
}

void pool_drop(struct pool *pool)
{
    if (!pool || --pool->references)
        return;
    LIST_REMOVE(pool, link);
    free(pool);
}

static struct pool *retain(struct pool *pool)
{
    if (pool)
        pool->references++;
    return pool;
}

struct pool *pool_from_handle(const void *handle)
{
    struct pool *pool = LIST_FIRST(&pools);
    while (pool && (pool != handle || pool->is_destroyed))
        pool = LIST_NEXT(pool, link);
    return retain(pool);
}

struct pool *pool_of_device(int device, bool wants_default)
{
    struct pool *standard = NULL;
    for (struct pool *pool = LIST_FIRST(&pools); pool; pool = LIST_NEXT(pool, link)) {
        if (pool->device == device && pool->is_current && !wants_default)
            return retain(pool);
        if (pool->device == device && pool->is_default)
            standard = pool;
    }
    if (!standard && (standard = pool_create(device)))
        standard->is_default = true;
    return retain(standard);
}
