/* Texture and surface objects of later formats. */
#include "serve/bridge/format.h"
#include "serve/newer/newer.h"

#include <string.h>

enum { IN_ARRAY, IN_MIPMAPS, IN_LINE, IN_ROWS };
enum { NORMALISED_COORDINATES = 2, SRGB = 0x10, NO_TRILINEAR_OPTIMISATION = 0x20, SEAMLESS = 0x40 };

static const struct format *format_of(enum table table, const struct driver_resource *resource)
{
    void *array = resource->memory;
    if (resource->type >= IN_LINE)
        return format_in_driver(table, resource->format);
    if (resource->type == IN_MIPMAPS &&
        DRIVER(cuMipmappedArrayGetLevel, &array, resource->memory, 0))
        return NULL;
    return format_of_array(table, array);
}

/* NULL if the format is not one of the later ones. */
static const struct format *resource_for_driver(enum table table, struct driver_resource *to,
                                                const struct runtime_resource *from)
{
    *to = (struct driver_resource){.type = from->type, .memory = from->memory};
    if (from->type >= IN_LINE) {
        if (format_for_driver(table, &from->format, &to->format, &to->channels))
            return NULL;
        memcpy(to->sizes, from->sizes,
               from->type == IN_LINE ? sizeof *to->sizes : sizeof to->sizes);
    }
    return format_of(table, to);
}

static int resource_for_runtime(enum table table, struct runtime_resource *to,
                                const struct driver_resource *from)
{
    const struct format *format = format_of(table, from);
    if (!format)
        return STATUS_INVALID_CHANNEL_FORMAT;
    memset(to, 0, sizeof *to);
    to->type = from->type;
    to->memory = from->memory;
    if (from->type >= IN_LINE) {
        to->format = format_for_runtime(format);
        memcpy(to->sizes, from->sizes,
               from->type == IN_LINE ? sizeof *to->sizes : sizeof to->sizes);
    }
    return STATUS_SUCCESS;
}

/* In 11 the description may end before its last field. */
static int create_texture(enum table table, uint64_t *object, const struct runtime_resource *given,
                          const struct runtime_texture *texture, const struct resource_view *view)
{
    enum { INVALID_READ_MODE = 27 };
    struct driver_resource resource;
    const struct format *format = resource_for_driver(table, &resource, given);
    if (!format || !texture)
        return format ? STATUS_INVALID_VALUE : STATUS_INVALID_CHANNEL_FORMAT;
    if (!(format->readings & (texture->reads_normalised ? READS_NORMALISED : READS_ELEMENTS)))
        return INVALID_READ_MODE;
    struct driver_texture sampling = {texture->addressing, .mipmaps = texture->mipmaps};
    memcpy(sampling.border_colour, texture->border_colour, sizeof sampling.border_colour);
    sampling.flags = (texture->has_normalised_coordinates ? NORMALISED_COORDINATES : 0) |
                     (texture->is_srgb ? SRGB : 0) |
                     (texture->no_trilinear_optimisation ? NO_TRILINEAR_OPTIMISATION : 0) |
                     (table != TABLE_11 && texture->seamless_cubemap ? SEAMLESS : 0);
    struct driver_resource_view padded = {0};
    if (view)
        padded.view = *view;
    return DRIVER(cuTexObjectCreate, object, &resource, &sampling, view ? &padded : NULL);
}

/* Runtimes 11.6 and 11.7 read a field that no other release's description has. They refuse it for
 * what is not a cubemap, and a caller that has the field would not put such a number in it. */
static bool has_stray_last_field(enum table table, const struct runtime_texture *texture)
{
    return table == TABLE_11 && !library_predates(table, 11060) && texture &&
           (unsigned)texture->seamless_cubemap > 1;
}

int wrap_cudaCreateTextureObject(enum table table, uint64_t *object,
                                 const struct runtime_resource *resource,
                                 const struct runtime_texture *texture,
                                 const struct resource_view *view)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaCreateTextureObject, object, resource, texture, view);
    if (refused_format(table, status, unread))
        return last_error_record(table, create_texture(table, object, resource, texture, view));
    if (status != STATUS_INVALID_VALUE || !has_stray_last_field(table, texture))
        return status;
    struct runtime_texture without = *texture;
    without.seamless_cubemap = 0;
    last_error_restore(table, unread);
    return FORWARD(table, cudaCreateTextureObject, object, resource, &without, view);
}

static int get_sampling(enum table table, struct runtime_texture *texture, uint64_t object)
{
    struct driver_resource resource = {0};
    struct driver_texture sampling = {0};
    int status = DRIVER(cuTexObjectGetResourceDesc, &resource, object);
    if (status || (status = DRIVER(cuTexObjectGetTextureDesc, &sampling, object)))
        return status;
    const struct format *format = format_of(table, &resource);
    if (!format)
        return STATUS_INVALID_CHANNEL_FORMAT;
    struct runtime_texture found = {
        sampling.addressing,
        .reads_normalised = format->readings == READS_NORMALISED,
        .is_srgb = (sampling.flags & SRGB) != 0,
        .has_normalised_coordinates = (sampling.flags & NORMALISED_COORDINATES) != 0,
        .mipmaps = sampling.mipmaps,
        .no_trilinear_optimisation = (sampling.flags & NO_TRILINEAR_OPTIMISATION) != 0,
        .seamless_cubemap = (sampling.flags & SEAMLESS) != 0};
    memcpy(found.border_colour, sampling.border_colour, sizeof found.border_colour);
    memcpy(texture, &found,
           table == TABLE_11 ? offsetof(struct runtime_texture, seamless_cubemap) : sizeof found);
    return STATUS_SUCCESS;
}

int wrap_cudaGetTextureObjectTextureDesc(enum table table, struct runtime_texture *texture,
                                         uint64_t object)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGetTextureObjectTextureDesc, texture, object);
    if (!refused_format(table, status, unread))
        return status;
    return last_error_record(table, get_sampling(table, texture, object));
}

static int get_resource(enum table table, cuTexObjectGetResourceDesc_type *ask_driver,
                        struct runtime_resource *resource, uint64_t object)
{
    struct driver_resource stored = {0};
    int status = ask_driver(&stored, object);
    return status ? status : resource_for_runtime(table, resource, &stored);
}

int wrap_cudaGetTextureObjectResourceDesc(enum table table, struct runtime_resource *resource,
                                          uint64_t object)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGetTextureObjectResourceDesc, resource, object);
    if (!refused_format(table, status, unread))
        return status;
    return last_error_record(
        table,
        get_resource(table, FUNCTION(TABLE_DRIVER, cuTexObjectGetResourceDesc), resource, object));
}

static int get_view(struct resource_view *view, uint64_t object)
{
    struct driver_resource_view stored = {0};
    int status = DRIVER(cuTexObjectGetResourceViewDesc, &stored, object);
    if (!status)
        *view = stored.view;
    return status;
}

int wrap_cudaGetTextureObjectResourceViewDesc(enum table table, struct resource_view *view,
                                              uint64_t object)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGetTextureObjectResourceViewDesc, view, object);
    if (!refused_format(table, status, unread))
        return status;
    return last_error_record(table, get_view(view, object));
}

int wrap_cudaCreateSurfaceObject(enum table table, uint64_t *object,
                                 const struct runtime_resource *given)
{
    struct driver_resource resource;
    int unread = unread_error(table);
    int status = FORWARD(table, cudaCreateSurfaceObject, object, given);
    if (!refused_format(table, status, unread))
        return status;
    if (resource_for_driver(table, &resource, given))
        status = DRIVER(cuSurfObjectCreate, object, &resource);
    return last_error_record(table, status);
}

int wrap_cudaGetSurfaceObjectResourceDesc(enum table table, struct runtime_resource *resource,
                                          uint64_t object)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGetSurfaceObjectResourceDesc, resource, object);
    if (!refused_format(table, status, unread))
        return status;
    return last_error_record(
        table,
        get_resource(table, FUNCTION(TABLE_DRIVER, cuSurfObjectGetResourceDesc), resource, object));
}
