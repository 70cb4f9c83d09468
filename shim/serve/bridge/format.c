#include "serve/bridge/format.h"

#include <string.h>

enum {
    KIND_NONE = 3,
    FIRST_LATER_KIND = 4,
    FIRST_BLOCK_KIND = 17,
    LAST_BLOCK_KIND = 30,
    KIND_1010102 = 31
};

/* By kind. */
static const struct format formats[] = {
    [FIRST_LATER_KIND] = {0xb0, 3, 8, 0, READS_ELEMENTS | READS_NORMALISED},
    /* Normalised: unsigned, then signed. */
    {0xc0, 1, 8, 1, READS_NORMALISED},
    {0xc1, 2, 8, 2, READS_NORMALISED},
    {0xc2, 4, 8, 4, READS_NORMALISED},
    {0xc3, 1, 16, 2, READS_NORMALISED},
    {0xc4, 2, 16, 4, READS_NORMALISED},
    {0xc5, 4, 16, 8, READS_NORMALISED},
    {0xc6, 1, 8, 1, READS_NORMALISED},
    {0xc7, 2, 8, 2, READS_NORMALISED},
    {0xc8, 4, 8, 4, READS_NORMALISED},
    {0xc9, 1, 16, 2, READS_NORMALISED},
    {0xca, 2, 16, 4, READS_NORMALISED},
    {0xcb, 4, 16, 8, READS_NORMALISED},
    /* Compressed in blocks of four by four, BC1 to BC7, two of each. */
    [FIRST_BLOCK_KIND] = {0x91, 4, 8, 8, READS_NORMALISED},
    {0x92, 4, 8, 8, READS_NORMALISED},
    {0x93, 4, 8, 16, READS_NORMALISED},
    {0x94, 4, 8, 16, READS_NORMALISED},
    {0x95, 4, 8, 16, READS_NORMALISED},
    {0x96, 4, 8, 16, READS_NORMALISED},
    {0x97, 1, 8, 8, READS_NORMALISED},
    {0x98, 1, 8, 8, READS_NORMALISED},
    {0x99, 2, 8, 16, READS_NORMALISED},
    {0x9a, 2, 8, 16, READS_NORMALISED},
    {0x9b, 3, 16, 16, READS_ELEMENTS},
    {0x9c, 3, 16, 16, READS_ELEMENTS},
    {0x9d, 4, 8, 16, READS_NORMALISED},
    {0x9e, 4, 8, 16, READS_NORMALISED},
    [KIND_1010102] = {0x50, 4, 10, 4, READS_ELEMENTS},
    /* Video: packed, semi-planar and planar. */
    {0x51, 4, 8, 0, READS_ELEMENTS},
    {0x52, 4, 8, 0, READS_ELEMENTS},
    {0x53, 3, 8, 0, READS_ELEMENTS},
    {0x54, 3, 16, 0, READS_ELEMENTS},
    {0x55, 3, 8, 0, READS_ELEMENTS},
    {0x56, 3, 16, 0, READS_ELEMENTS},
    {0x57, 3, 8, 0, READS_ELEMENTS},
    {0x58, 3, 16, 0, READS_ELEMENTS},
    {0x59, 3, 8, 0, READS_ELEMENTS},
    {0x5a, 3, 16, 0, READS_ELEMENTS},
    {0x5b, 3, 8, 0, READS_ELEMENTS},
    {0x5c, 3, 16, 0, READS_ELEMENTS},
    {0x5d, 3, 8, 0, READS_ELEMENTS},
    {0x5e, 3, 16, 0, READS_ELEMENTS},
};

/* For signed, unsigned and floating-point channels of 8, 16 and 32 bits. */
static const uint8_t first_formats[KIND_NONE][3] = {{8, 9, 10}, {1, 2, 3}, {0, 0x10, 0x20}};

static int kind_of(const struct format *format)
{
    return (int)(format - formats);
}

const struct format *format_of_kind(enum table table, int kind)
{
    int last = table == TABLE_11   ? LAST_BLOCK_KIND
               : table == TABLE_12 ? KIND_1010102
                                   : (int)(sizeof formats / sizeof *formats) - 1;
    return kind >= FIRST_LATER_KIND && kind <= last ? &formats[kind] : NULL;
}

const struct format *format_in_driver(enum table table, int in_driver)
{
    const struct format *format;
    for (int kind = FIRST_LATER_KIND; (format = format_of_kind(table, kind)); kind++)
        if (format->in_driver == in_driver)
            break;
    return format;
}

const struct format *format_of_array(enum table table, void *array)
{
    struct array_descriptor shape = {0};
    if (!array || DRIVER(cuArray3DGetDescriptor_v2, &shape, array))
        return NULL;
    return format_in_driver(table, shape.format);
}

int format_release(const struct format *format)
{
    int kind = kind_of(format);
    if (kind <= LAST_BLOCK_KIND)
        return kind == FIRST_LATER_KIND ? 11020 : 11050;
    return kind == KIND_1010102 ? 12080 : 13030;
}

struct channel_format format_for_runtime(const struct format *format)
{
    int bits = format->bits, channels = format->channels, kind = kind_of(format);
    return (struct channel_format){bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                   kind == KIND_1010102 ? 2
                                   : channels > 3       ? bits
                                                        : 0,
                                   kind};
}

bool format_of_shape(enum table table, const struct array_descriptor *shape,
                     struct channel_format *found)
{
    for (int kind = 0; kind < KIND_NONE; kind++)
        for (int size = 0, bits = 8; size < 3; size++, bits *= 2)
            if (shape->format && first_formats[kind][size] == shape->format) {
                int later_bits = shape->channels > 2 ? bits : 0;
                *found = (struct channel_format){bits, shape->channels > 1 ? bits : 0, later_bits,
                                                 later_bits, kind};
                return true;
            }
    const struct format *format = format_in_driver(table, shape->format);
    if (format)
        *found = format_for_runtime(format);
    return format;
}

/* One, two or four channels of one size. */
static int translate_first_kind(const struct channel_format *given, int *in_driver,
                                unsigned *channels)
{
    int bits = given->x;
    *channels = given->w ? 4 : given->y ? 2 : 1;
    if (given->kind < 0 || given->kind >= KIND_NONE || (bits != 8 && bits != 16 && bits != 32) ||
        given->y != (*channels > 1 ? bits : 0) || given->z != (*channels > 2 ? bits : 0) ||
        given->w != given->z)
        return STATUS_INVALID_CHANNEL_FORMAT;
    *in_driver = first_formats[given->kind][bits / 16];
    return *in_driver ? STATUS_SUCCESS : STATUS_INVALID_CHANNEL_FORMAT;
}

int format_for_driver(enum table table, const struct channel_format *given, int *in_driver,
                      unsigned *channels)
{
    const struct format *format = format_of_kind(table, given->kind);
    if (!format)
        return translate_first_kind(given, in_driver, channels);
    struct channel_format only = format_for_runtime(format);
    *in_driver = format->in_driver;
    *channels = format->channels;
    return memcmp(given, &only, sizeof only) == 0 ? STATUS_SUCCESS : STATUS_INVALID_CHANNEL_FORMAT;
}

const struct format *format_of_copy(enum table table, void *source, void *destination)
{
    const struct format *format = format_of_array(table, source);
    if (!format)
        format = format_of_array(table, destination);
    return format && format->bytes ? format : NULL;
}

static size_t block_side(const struct format *format)
{
    return format && kind_of(format) >= FIRST_BLOCK_KIND && kind_of(format) <= LAST_BLOCK_KIND ? 4
                                                                                               : 1;
}

enum { ON_HOST = 1, ON_DEVICE, IN_ARRAY, ANYWHERE };
enum { TO_DEVICE = 1, FROM_DEVICE = 2, INFERRED = 4 };

/* NVIDIA's runtime scales a pointer's position by the element too, but not by the block. */
static struct driver_copy_side side_for_driver(const struct runtime_copy_side *side,
                                               int memory_type, size_t bytes, size_t block)
{
    const size_t *at = side->position;
    if (side->array)
        return (struct driver_copy_side){{at[0] / block * bytes, at[1] / block, at[2]},
                                         .memory_type = IN_ARRAY,
                                         .array = side->array};
    return (struct driver_copy_side){{at[0] * bytes, at[1], at[2]},
                                     .memory_type = memory_type,
                                     .host = memory_type == ON_HOST ? side->pointer : NULL,
                                     .device = memory_type == ON_HOST ? NULL : side->pointer,
                                     .pitch = side->pitch,
                                     .height = side->height};
}

struct driver_copy format_copy_for_driver(const struct runtime_copy *copy,
                                          const struct format *format)
{
    size_t bytes = format ? format->bytes : 1, block = block_side(format);
    const size_t *extent = copy->extent;
    int from = copy->kind == INFERRED ? ANYWHERE : copy->kind & FROM_DEVICE ? ON_DEVICE : ON_HOST;
    int to = copy->kind == INFERRED ? ANYWHERE : copy->kind & TO_DEVICE ? ON_DEVICE : ON_HOST;
    return (struct driver_copy){
        side_for_driver(&copy->source, from, bytes, block),
        side_for_driver(&copy->destination, to, bytes, block),
        {(extent[0] + block - 1) / block * bytes, (extent[1] + block - 1) / block, extent[2]}};
}

static struct runtime_copy_side side_for_runtime(const struct driver_copy_side *side, size_t bytes,
                                                 size_t block)
{
    const size_t *at = side->position;
    if (side->memory_type == IN_ARRAY)
        return (struct runtime_copy_side){
            (void *)side->array, {at[0] / bytes * block, at[1] * block, at[2]}, NULL, 0, 0, 0};
    return (struct runtime_copy_side){NULL,
                                      {at[0] / bytes, at[1], at[2]},
                                      side->memory_type == ON_HOST ? side->host : side->device,
                                      side->pitch,
                                      0,
                                      side->height};
}

struct runtime_copy format_copy_for_runtime(const struct driver_copy *copy,
                                            const struct format *format)
{
    size_t bytes = format->bytes, block = block_side(format);
    int from = copy->source.memory_type, to = copy->destination.memory_type;
    int kind = (from == ON_HOST ? 0 : FROM_DEVICE) | (to == ON_HOST ? 0 : TO_DEVICE);
    return (struct runtime_copy){
        side_for_runtime(&copy->source, bytes, block),
        side_for_runtime(&copy->destination, bytes, block),
        {copy->extent[0] / bytes * block, copy->extent[1] * block, copy->extent[2]},
        from == ANYWHERE || to == ANYWHERE ? INFERRED : kind};
}
