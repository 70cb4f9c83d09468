/* The texture calls of 11.8 add one field, seamlessCubemap, at the end of the description. They go
 * through the wrappers of the older calls, which know the later channel formats. */
#include "find/library.h"
#include "serve/bridge/format.h"

#include <string.h>

enum { SEAMLESS_CUBEMAP = 0x40, SEAMLESS_SINCE = 11060 };

/* The runtime has translated everything else: ask the driver for that, and add the flag. The driver
 * does not give back the border colour. */
static int copy_as_seamless(uint64_t *copy, uint64_t original, const struct runtime_texture *given,
                            bool has_view)
{
    struct driver_resource resource = {0};
    struct driver_texture texture = {0};
    struct driver_resource_view view = {0};
    int status = DRIVER(cuTexObjectGetResourceDesc, &resource, original);
    if (!status)
        status = DRIVER(cuTexObjectGetTextureDesc, &texture, original);
    if (!status && has_view)
        status = DRIVER(cuTexObjectGetResourceViewDesc, &view, original);
    texture.flags |= SEAMLESS_CUBEMAP;
    memcpy(texture.border_colour, given->border_colour, sizeof texture.border_colour);
    return status ? status
                  : DRIVER(cuTexObjectCreate, copy, &resource, &texture, has_view ? &view : NULL);
}

int bridge_cudaCreateTextureObject_v2(enum table table, uint64_t *object,
                                      const struct runtime_resource *resource,
                                      const struct runtime_texture *texture,
                                      const struct resource_view *view)
{
    if (!object || !texture || !texture->seamless_cubemap)
        return wrap_cudaCreateTextureObject(table, object, resource, texture, view);
    if (library_version(TABLE_DRIVER) < SEAMLESS_SINCE)
        return last_error_record(table, STATUS_NOT_SUPPORTED);
    uint64_t plain = 0;
    int status = wrap_cudaCreateTextureObject(table, &plain, resource, texture, view);
    if (status)
        return status;
    status = copy_as_seamless(object, plain, texture, view);
    DRIVER(cuTexObjectDestroy, plain);
    return last_error_record(table, status);
}

int bridge_cudaGetTextureObjectTextureDesc_v2(enum table table, struct runtime_texture *texture,
                                              uint64_t object)
{
    struct driver_texture in_driver = {0};
    int status = wrap_cudaGetTextureObjectTextureDesc(table, texture, object);
    if (!status)
        status = IN_CONTEXT(table, DRIVER(cuTexObjectGetTextureDesc, &in_driver, object));
    if (!status)
        texture->seamless_cubemap = (in_driver.flags & SEAMLESS_CUBEMAP) != 0;
    return status;
}

int bridge_cudaDeviceGetTexture1DLinearMaxWidth(enum table table, size_t *width,
                                                const struct channel_format *given, int device)
{
    int format = 0;
    unsigned channels = 0;
    int status = given ? format_for_driver(table, given, &format, &channels) : STATUS_INVALID_VALUE;
    return status ? last_error_record(table, status)
                  : CONTEXTLESS(table, DRIVER(cuDeviceGetTexture1DLinearMaxWidth, width, format,
                                              channels, device));
}
