/* The life and attributes of emulated pools. */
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

static struct pool *create(int device)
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
    if (!standard && (standard = create(device)))
        standard->is_default = true;
    return retain(standard);
}

/* Of the driver's pool calls, only the one for the default pool blames the device. */
static int check_device(int device, bool blames_device)
{
    int status = DRIVER(cuDeviceGet, &(int){0}, device);
    return status == STATUS_INVALID_DEVICE && !blames_device ? STATUS_INVALID_VALUE : status;
}

static int give_pool(void **handle, int device, bool wants_default)
{
    int status = handle ? check_device(device, wants_default) : STATUS_INVALID_VALUE;
    if (status)
        return status;
    pools_lock();
    struct pool *pool = pool_of_device(device, wants_default);
    *handle = pool;
    pool_drop(pool);
    pools_unlock();
    return *handle ? STATUS_SUCCESS : STATUS_OUT_OF_MEMORY;
}

int emulate_cuDeviceGetDefaultMemPool(void **handle, int device)
{
    return give_pool(handle, device, true);
}

int emulate_cuDeviceGetMemPool(void **handle, int device)
{
    return give_pool(handle, device, false);
}

int emulate_cuDeviceSetMemPool(int device, void *handle)
{
    int status = check_device(device, false);
    if (status)
        return status;
    pools_lock();
    struct pool *chosen = pool_from_handle(handle);
    status = chosen && chosen->device == device ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
    for (struct pool *pool = LIST_FIRST(&pools); pool && !status; pool = LIST_NEXT(pool, link))
        if (pool->device == device)
            pool->is_current = pool == chosen;
    pool_drop(chosen);
    pools_unlock();
    return status;
}

int emulate_cuMemPoolCreate(void **handle, const struct pool_properties *properties)
{
    enum { PINNED = 1, ON_DEVICE = 1 };
    if (!handle || !properties || properties->allocation_type < PINNED ||
        properties->location.type < ON_DEVICE || properties->windows_security)
        return STATUS_INVALID_VALUE;
    if (properties->allocation_type != PINNED || properties->location.type != ON_DEVICE ||
        properties->handle_types || properties->usage)
        return STATUS_NOT_SUPPORTED;
    int status = check_device(properties->location.id, false);
    if (status)
        return status;
    pools_lock();
    struct pool *pool = create(properties->location.id);
    if (pool)
        pool->max_size = properties->max_size;
    pools_unlock();
    *handle = pool;
    return pool ? STATUS_SUCCESS : STATUS_OUT_OF_MEMORY;
}

/* Blocks that are still in use keep the pool alive, and are released as they are freed. */
int emulate_cuMemPoolDestroy(void *handle)
{
    pools_lock();
    struct pool *pool = pool_from_handle(handle);
    bool can_go = pool && !pool->is_default;
    if (can_go) {
        pool->is_destroyed = true;
        pool->is_current = false;
        pool->references--;
        pools_unlock();
        pool_release(pool, 0, WAIT_FOR_BLOCKS);
        pools_lock();
    }
    pool_drop(pool);
    pools_unlock();
    return can_go ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
}

int emulate_cuMemPoolTrimTo(void *handle, size_t keep)
{
    pools_lock();
    struct pool *pool = pool_from_handle(handle);
    pools_unlock();
    if (!pool)
        return STATUS_INVALID_VALUE;
    pool_release(pool, keep, FINISHED_BLOCKS_ONLY);
    pools_lock();
    pool_drop(pool);
    pools_unlock();
    return STATUS_SUCCESS;
}

/* The reuse attributes are ints, and the rest have 64 bits. */
static bool get(struct pool *pool, int attribute, void *value)
{
    if (attribute < POOL_THRESHOLD)
        *(int *)value = (int)pool->attributes[attribute];
    else
        *(uint64_t *)value = pool->attributes[attribute];
    return true;
}

/* A high mark can only be reset, to the figure that comes before it. */
static bool set(struct pool *pool, int attribute, void *value)
{
    uint64_t *attributes = pool->attributes;
    if (attribute < POOL_THRESHOLD)
        attributes[attribute] = *(int *)value != 0;
    else if (attribute == POOL_THRESHOLD)
        attributes[attribute] = *(uint64_t *)value;
    else if ((attribute == POOL_RESERVED_HIGH || attribute == POOL_USED_HIGH) &&
             !*(uint64_t *)value)
        attributes[attribute] = attributes[attribute - 1];
    else
        return false;
    return true;
}

static int access_attribute(void *handle, int attribute, void *value,
                            bool (*access)(struct pool *, int, void *))
{
    pools_lock();
    struct pool *pool = pool_from_handle(handle);
    bool done = pool && value && attribute >= POOL_REUSE_AFTER_EVENTS &&
                attribute < POOL_ATTRIBUTES && access(pool, attribute, value);
    pool_drop(pool);
    pools_unlock();
    return done ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
}

int emulate_cuMemPoolGetAttribute(void *handle, int attribute, void *value)
{
    return access_attribute(handle, attribute, value, get);
}

int emulate_cuMemPoolSetAttribute(void *handle, int attribute, void *value)
{
    return access_attribute(handle, attribute, value, set);
}
