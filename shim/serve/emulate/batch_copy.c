/* Batches of copies, one copy at a time. Location hints and flags only tune a copy. */
#include "serve/emulate/emulate.h"

enum { IN_STREAM_ORDER = 1, DURING_THE_CALL = 2, AT_ANY_TIME = 3, KNOWN_FLAGS = 1 };
enum { OPERAND_POINTER = 1, OPERAND_ARRAY = 2 };
enum { MEMORY_ARRAY = 3, MEMORY_UNIFIED = 4, POINTER_MEMORY_TYPE = 2 };

static int check_stream(void *stream)
{
    bool is_legacy = (uintptr_t)stream <= 1;
    return is_legacy ? STATUS_INVALID_VALUE : refuse_capture(stream);
}

static bool is_valid(int source_order, unsigned flags)
{
    return source_order >= IN_STREAM_ORDER && source_order <= AT_ANY_TIME && flags <= KNOWN_FLAGS;
}

struct copy {
    const struct driver_copy *box; /* NULL for a plain copy */
    void *to;
    const void *from; /* NULL for an array */
    size_t size;
};

/* An asynchronous copy reads pageable memory during the call, and other memory in stream order.
 * Where the caller asked for the other, wait for the stream: before the copy, or after it. */
static int copy_in_order(struct copy copy, int order, void *stream)
{
    bool is_pageable =
        copy.from && DRIVER(cuPointerGetAttribute, &(int){0}, POINTER_MEMORY_TYPE, copy.from) != 0;
    int mode = relax_capture();
    int status = is_pageable && order == IN_STREAM_ORDER ? DRIVER(cuStreamSynchronize, stream) : 0;
    if (!status)
        status = copy.box ? DRIVER(cuMemcpy3DAsync_v2, copy.box, stream)
                          : DRIVER(cuMemcpyAsync, copy.to, copy.from, copy.size, stream);
    if (!status && !is_pageable && order == DURING_THE_CALL)
        status = DRIVER(cuStreamSynchronize, stream);
    restore_capture(mode);
    return status;
}

static int fail_at(size_t *failed, size_t index, int status)
{
    if (failed && status)
        *failed = index;
    return status;
}

int emulate_cuMemcpyBatchAsync(void **to, void **from, const size_t *sizes, size_t count,
                               const struct copy_attributes *attributes, const size_t *starts,
                               size_t attribute_count, size_t *failed, void *stream)
{
    bool is_sound = to && from && sizes && attributes && starts && attribute_count && !starts[0];
    for (size_t at = 0; is_sound && at < attribute_count; at++)
        is_sound = is_valid(attributes[at].source_order, attributes[at].flags) &&
                   starts[at] < count && (!at || starts[at] > starts[at - 1]);
    int status = fail_at(failed, SIZE_MAX, is_sound ? check_stream(stream) : STATUS_INVALID_VALUE);
    for (size_t at = 0, group = 0; at < count && !status; at++) {
        group += group + 1 < attribute_count && starts[group + 1] == at;
        status = copy_in_order((struct copy){.to = to[at], .from = from[at], .size = sizes[at]},
                               attributes[group].source_order, stream);
        fail_at(failed, at, status);
    }
    return status;
}

/* An array sets *size, or must agree with it. A pointer leaves it. */
static int element_size(const struct batch_operand *operand, size_t *size)
{
    /* By CUarray_format. */
    static const uint8_t channel_sizes[] = {
        [1] = 1, [2] = 2, [3] = 4, [8] = 1, [9] = 2, [10] = 4, [0x10] = 2, [0x20] = 4};
    if (operand->type != OPERAND_ARRAY)
        return operand->type == OPERAND_POINTER ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
    struct array_descriptor array = {0};
    int status = DRIVER(cuArray3DGetDescriptor_v2, &array, (void *)operand->memory);
    if (status)
        return status;
    if ((size_t)array.format >= sizeof channel_sizes || !channel_sizes[array.format])
        return STATUS_NOT_SUPPORTED;
    size_t own = (size_t)channel_sizes[array.format] * array.channels;
    if (*size && *size != own)
        return STATUS_INVALID_VALUE;
    *size = own;
    return STATUS_SUCCESS;
}

static struct driver_copy_side side_of(const struct batch_operand *operand, const size_t *extent,
                                       size_t element)
{
    const size_t *geometry = operand->geometry;
    if (operand->type == OPERAND_ARRAY)
        return (struct driver_copy_side){{geometry[0] * element, geometry[1], geometry[2]},
                                         .memory_type = MEMORY_ARRAY,
                                         .array = operand->memory};
    return (struct driver_copy_side){.memory_type = MEMORY_UNIFIED,
                                     .device = operand->memory,
                                     .pitch = (geometry[0] ? geometry[0] : extent[0]) * element,
                                     .height = geometry[1] ? geometry[1] : extent[1]};
}

static int copy_box(const struct batch_copy *box, void *stream)
{
    const size_t *extent = box->extent;
    size_t element = 0;
    if (!is_valid(box->source_order, box->flags) || !extent[0] || !extent[1] || !extent[2])
        return STATUS_INVALID_VALUE;
    int status = element_size(&box->source, &element);
    if (!status)
        status = element_size(&box->destination, &element);
    if (status)
        return status;
    element += !element;
    struct driver_copy copy = {side_of(&box->source, extent, element),
                               side_of(&box->destination, extent, element),
                               {extent[0] * element, extent[1], extent[2]}};
    return copy_in_order((struct copy){.box = &copy, .from = copy.source.device}, box->source_order,
                         stream);
}

int emulate_cuMemcpy3DBatchAsync(size_t count, const struct batch_copy *boxes, size_t *failed,
                                 uint64_t flags, void *stream)
{
    bool is_sound = count && boxes && !flags;
    int status = fail_at(failed, SIZE_MAX, is_sound ? check_stream(stream) : STATUS_INVALID_VALUE);
    for (size_t at = 0; at < count && !status; at++)
        status = fail_at(failed, at, copy_box(&boxes[at], stream));
    return status;
}

/* The later forms do not say which copy failed. */
int emulate_cuMemcpyBatchAsync_v2(void **to, void **from, const size_t *sizes, size_t count,
                                  const struct copy_attributes *attributes, const size_t *starts,
                                  size_t attribute_count, void *stream)
{
    return emulate_cuMemcpyBatchAsync(to, from, sizes, count, attributes, starts, attribute_count,
                                      NULL, stream);
}

int emulate_cuMemcpy3DBatchAsync_v2(size_t count, const struct batch_copy *boxes, uint64_t flags,
                                    void *stream)
{
    return emulate_cuMemcpy3DBatchAsync(count, boxes, NULL, flags, stream);
}

int emulate_cuMemcpyBatchAsync_ptsz(void **to, void **from, const size_t *sizes, size_t count,
                                    const struct copy_attributes *attributes, const size_t *starts,
                                    size_t attribute_count, size_t *failed, void *stream)
{
    return DRIVER(cuMemcpyBatchAsync, to, from, sizes, count, attributes, starts, attribute_count,
                  failed, per_thread(stream));
}

int emulate_cuMemcpyBatchAsync_v2_ptsz(void **to, void **from, const size_t *sizes, size_t count,
                                       const struct copy_attributes *attributes,
                                       const size_t *starts, size_t attribute_count, void *stream)
{
    return DRIVER(cuMemcpyBatchAsync_v2, to, from, sizes, count, attributes, starts,
                  attribute_count, per_thread(stream));
}

int emulate_cuMemcpy3DBatchAsync_ptsz(size_t count, const struct batch_copy *boxes, size_t *failed,
                                      uint64_t flags, void *stream)
{
    return DRIVER(cuMemcpy3DBatchAsync, count, boxes, failed, flags, per_thread(stream));
}

int emulate_cuMemcpy3DBatchAsync_v2_ptsz(size_t count, const struct batch_copy *boxes,
                                         uint64_t flags, void *stream)
{
    return DRIVER(cuMemcpy3DBatchAsync_v2, count, boxes, flags, per_thread(stream));
}
