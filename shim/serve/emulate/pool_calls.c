/* The driver's calls about the life and attributes of a pool. */
#include "serve/emulate/release.h"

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
    if (!chosen || chosen->device != device)
        status = STATUS_INVALID_VALUE;
    else if (!pool_make_current(chosen))
        status = STATUS_OUT_OF_MEMORY;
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
    struct pool *pool = pool_create(properties->location.id);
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
        pool_destroy_handle(pool);
        pools_unlock();
        pool_release_idle(pool);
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
    pool_trim(pool, keep);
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
