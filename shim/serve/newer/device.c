/* A later flag of a device, and a later fact about its memory. */
#include "serve/newer/newer.h"

enum { SYNC_MEMOPS = 0x80 };

/* The runtime has checked and stored the other flags. */
static int add_sync_memops(enum table table, int device)
{
    unsigned flags = 0;
    int status = DRIVER(cuDevicePrimaryCtxGetState, device, &flags, &(int){0});
    if (!status)
        status = DRIVER(cuDevicePrimaryCtxSetFlags_v2, device, flags | SYNC_MEMOPS);
    return last_error_record(table, status);
}

int wrap_cudaSetDeviceFlags(enum table table, unsigned flags)
{
    int device = 0, status = FORWARD(table, cudaSetDeviceFlags, flags & ~SYNC_MEMOPS);
    if (status || !(flags & SYNC_MEMOPS))
        return status;
    status = RUNTIME(table, cudaGetDevice, &device);
    return status ? status : add_sync_memops(table, device);
}

int wrap_cudaInitDevice(enum table table, int device, unsigned device_flags, unsigned flags)
{
    enum { FLAGS_ARE_VALID = 1 };
    int status = FORWARD(table, cudaInitDevice, device, device_flags & ~SYNC_MEMOPS, flags);
    if (status || !(device_flags & SYNC_MEMOPS) || !(flags & FLAGS_ARE_VALID))
        return status;
    return add_sync_memops(table, device);
}

/* An older runtime leaves bytes of its own stack in this field. */
int wrap_cudaPointerGetAttributes(enum table table, struct pointer_attributes *attributes,
                                  const void *address)
{
    enum { LOCALITY_DOMAIN = 22, NO_DOMAIN = -1 };
    int status = FORWARD(table, cudaPointerGetAttributes, attributes, address);
    if (status)
        return status;
    attributes->locality_domain = NO_DOMAIN;
    if (!library_predates(TABLE_DRIVER, 13040))
        DRIVER(cuPointerGetAttribute, &attributes->locality_domain, LOCALITY_DOMAIN, address);
    return STATUS_SUCCESS;
}
