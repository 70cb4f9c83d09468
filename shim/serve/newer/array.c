/* Making and describing arrays of later formats. */
#include "serve/bridge/format.h"
#include "serve/newer/newer.h"

static bool is_newer(enum table table, const struct channel_format *format)
{
    const struct format *later = format ? format_of_kind(table, format->kind) : NULL;
    return later && library_predates(table, format_release(later));
}

static int describe(enum table table, struct array_descriptor *shape,
                    const struct channel_format *format, struct extent extent, unsigned flags)
{
    *shape = (struct array_descriptor){{extent.width, extent.height, extent.depth}, .flags = flags};
    return last_error_record(table,
                             format_for_driver(table, format, &shape->format, &shape->channels));
}

static int create(enum table table, void **array, const struct channel_format *format,
                  struct extent extent, unsigned flags)
{
    struct array_descriptor shape;
    int status = describe(table, &shape, format, extent, flags);
    return status ? status : IN_CONTEXT(table, DRIVER(cuArray3DCreate_v2, array, &shape));
}

int wrap_cudaMallocArray(enum table table, void **array, const struct channel_format *format,
                         size_t width, size_t height, unsigned flags)
{
    return is_newer(table, format)
               ? create(table, array, format, (struct extent){width, height, 0}, flags)
               : FORWARD(table, cudaMallocArray, array, format, width, height, flags);
}

int wrap_cudaMalloc3DArray(enum table table, void **array, const struct channel_format *format,
                           struct extent extent, unsigned flags)
{
    return is_newer(table, format)
               ? create(table, array, format, extent, flags)
               : FORWARD(table, cudaMalloc3DArray, array, format, extent, flags);
}

int wrap_cudaMallocMipmappedArray(enum table table, void **array,
                                  const struct channel_format *format, struct extent extent,
                                  unsigned levels, unsigned flags)
{
    if (!is_newer(table, format))
        return FORWARD(table, cudaMallocMipmappedArray, array, format, extent, levels, flags);
    struct array_descriptor shape;
    int status = describe(table, &shape, format, extent, flags);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuMipmappedArrayCreate, array, &shape, levels));
}

int wrap_cudaExternalMemoryGetMappedMipmappedArray(enum table table, void **array, void *memory,
                                                   const struct runtime_mapped_array *given)
{
    if (!given || !is_newer(table, &given->format))
        return FORWARD(table, cudaExternalMemoryGetMappedMipmappedArray, array, memory, given);
    struct driver_mapped_array mapped = {given->offset, .levels = given->levels};
    int status = describe(table, &mapped.shape, &given->format, given->extent, given->flags);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuExternalMemoryGetMappedMipmappedArray, array, memory,
                                             &mapped));
}

static int get_from_driver(enum table table, struct channel_format *format, struct extent *extent,
                           unsigned *flags, void *array)
{
    struct array_descriptor shape = {0};
    struct channel_format found;
    if (DRIVER(cuArray3DGetDescriptor_v2, &shape, array) || !format_of_shape(table, &shape, &found))
        return last_error_record(table, STATUS_INVALID_CHANNEL_FORMAT);
    if (format)
        *format = found;
    if (extent)
        *extent = (struct extent){shape.extent[0], shape.extent[1], shape.extent[2]};
    if (flags)
        *flags = shape.flags;
    return STATUS_SUCCESS;
}

int wrap_cudaArrayGetInfo(enum table table, struct channel_format *format, struct extent *extent,
                          unsigned *flags, void *array)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaArrayGetInfo, format, extent, flags, array);
    if (!refused_format(table, status, unread))
        return status;
    return get_from_driver(table, format, extent, flags, array);
}

int wrap_cudaGetChannelDesc(enum table table, struct channel_format *format, void *array)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGetChannelDesc, format, array);
    if (!refused_format(table, status, unread))
        return status;
    return get_from_driver(table, format, NULL, NULL, array);
}

int wrap_cudaDeviceGetTexture1DLinearMaxWidth(enum table table, size_t *width,
                                              const struct channel_format *format, int device)
{
    return is_newer(table, format)
               ? bridge_cudaDeviceGetTexture1DLinearMaxWidth(table, width, format, device)
               : FORWARD(table, cudaDeviceGetTexture1DLinearMaxWidth, width, format, device);
}
