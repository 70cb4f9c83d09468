#include "serve/emulate/pool.h"

#include <pthread.h>
#include <stdlib.h>

struct device {
    struct index_entry by_number;
    struct pool *standard, *current;
};

struct pool_list pools;
static struct index handles, devices;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void guard_fork(void)
{
    pthread_atfork(pools_lock, pools_unlock, pools_unlock);
}

/* A first call may wait for the loader, and so for a constructor that is waiting for a pool. */
static void bind_what_runs_under_the_lock(void)
{
    static const uint16_t functions[] = {F_cuEventQuery, F_cuEventRecord, F_cuPointerGetAttribute,
                                         F_cuStreamWaitEvent, F_cuThreadExchangeStreamCaptureMode};
    for (size_t at = 0; at < sizeof functions / sizeof *functions; at++)
        call_target(TABLE_DRIVER, functions[at]);
}

void pools_lock(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_fork);
    bind_what_runs_under_the_lock();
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
    TAILQ_INIT(&pool->idle);
    index_add(&handles, &pool->by_handle, key_of_address(pool));
    LIST_INSERT_HEAD(&pools, pool, link);
    return pool;
}

void pool_drop(struct pool *pool)
{
    if (pool && !--pool->references)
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
    return retain(index_find(&handles, key_of_address(handle)));
}

/* NULL if the host has no memory for a new one. */
static struct device *device_of(int number)
{
    struct key key = {{number}};
    struct device *device = index_find(&devices, key);
    if (device || !(device = calloc(1, sizeof *device)))
        return device;
    if (!(device->standard = device->current = pool_create(number))) {
        free(device);
        return NULL;
    }
    device->standard->is_default = true;
    index_add(&devices, &device->by_number, key);
    return device;
}

struct pool *pool_of_device(int number, bool wants_default)
{
    struct device *device = device_of(number);
    return device ? retain(wants_default ? device->standard : device->current) : NULL;
}

bool pool_make_current(struct pool *pool)
{
    struct device *device = device_of(pool->device);
    if (device)
        device->current = pool;
    return device;
}

void pool_destroy_handle(struct pool *pool)
{
    struct device *device = index_find(&devices, (struct key){{pool->device}});
    if (device && device->current == pool)
        device->current = device->standard;
    index_remove(&handles, &pool->by_handle);
    LIST_REMOVE(pool, link);
    pool->is_destroyed = true;
    pool->references--;
}
