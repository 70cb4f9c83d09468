/* Copies to and from arrays of later formats. The runtime checks the direction before the format.
 */
#include "serve/bridge/format.h"
#include "serve/newer/newer.h"

/* In place of a stream, these name the driver's two copies that wait: for the legacy default
 * stream, and for the thread's own. No stream has either address. */
#define WAITING ((void *)-1)
#define WAITING_PER_THREAD ((void *)-2)

static int copy_in_driver(enum table table, void *stream, struct driver_copy copy)
{
    if (stream == WAITING)
        return last_error_record(table, DRIVER(cuMemcpy3D_v2, &copy));
    if (stream == WAITING_PER_THREAD)
        return last_error_record(table, DRIVER(cuMemcpy3D_v2_ptds, &copy));
    return last_error_record(table, DRIVER(cuMemcpy3DAsync_v2, &copy, stream));
}

static struct runtime_copy_side in_array(void *array, size_t x, size_t y)
{
    return (struct runtime_copy_side){.array = array, .position = {x, y}};
}

static struct runtime_copy_side at(const void *pointer, size_t pitch)
{
    return (struct runtime_copy_side){.pointer = pointer, .pitch = pitch};
}

static int copy_rows(enum table table, void *stream, struct runtime_copy_side to,
                     struct runtime_copy_side from, size_t width, size_t height, int kind)
{
    struct runtime_copy copy = {from, to, {width, height, 1}, kind};
    return copy_in_driver(table, stream, format_copy_for_driver(&copy, NULL));
}

static int copy_box(enum table table, void *stream, const struct runtime_copy *copy)
{
    const struct format *format =
        format_of_copy(table, copy->source.array, copy->destination.array);
    return format ? copy_in_driver(table, stream, format_copy_for_driver(copy, format))
                  : last_error_record(table, STATUS_INVALID_CHANNEL_FORMAT);
}

int wrap_cudaMemcpy2DToArray(enum table table, void *array, size_t x, size_t y, const void *from,
                             size_t pitch, size_t width, size_t height, int kind)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DToArray, array, x, y, from, pitch, width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING, in_array(array, x, y), at(from, pitch), width, height, kind);
}

int wrap_cudaMemcpy2DToArray_ptds(enum table table, void *array, size_t x, size_t y,
                                  const void *from, size_t pitch, size_t width, size_t height,
                                  int kind)
{
    int unread = unread_error(table);
    int status =
        FORWARD(table, cudaMemcpy2DToArray_ptds, array, x, y, from, pitch, width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING_PER_THREAD, in_array(array, x, y), at(from, pitch), width,
                     height, kind);
}

int wrap_cudaMemcpy2DToArrayAsync(enum table table, void *array, size_t x, size_t y,
                                  const void *from, size_t pitch, size_t width, size_t height,
                                  int kind, void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DToArrayAsync, array, x, y, from, pitch, width, height,
                         kind, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, stream, in_array(array, x, y), at(from, pitch), width, height, kind);
}

int wrap_cudaMemcpy2DToArrayAsync_ptsz(enum table table, void *array, size_t x, size_t y,
                                       const void *from, size_t pitch, size_t width, size_t height,
                                       int kind, void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DToArrayAsync_ptsz, array, x, y, from, pitch, width,
                         height, kind, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, per_thread(stream), in_array(array, x, y), at(from, pitch), width,
                     height, kind);
}

int wrap_cudaMemcpy2DFromArray(enum table table, void *to, size_t pitch, void *array, size_t x,
                               size_t y, size_t width, size_t height, int kind)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DFromArray, to, pitch, array, x, y, width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING, at(to, pitch), in_array(array, x, y), width, height, kind);
}

int wrap_cudaMemcpy2DFromArray_ptds(enum table table, void *to, size_t pitch, void *array, size_t x,
                                    size_t y, size_t width, size_t height, int kind)
{
    int unread = unread_error(table);
    int status =
        FORWARD(table, cudaMemcpy2DFromArray_ptds, to, pitch, array, x, y, width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING_PER_THREAD, at(to, pitch), in_array(array, x, y), width, height,
                     kind);
}

int wrap_cudaMemcpy2DFromArrayAsync(enum table table, void *to, size_t pitch, void *array, size_t x,
                                    size_t y, size_t width, size_t height, int kind, void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DFromArrayAsync, to, pitch, array, x, y, width, height,
                         kind, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, stream, at(to, pitch), in_array(array, x, y), width, height, kind);
}

int wrap_cudaMemcpy2DFromArrayAsync_ptsz(enum table table, void *to, size_t pitch, void *array,
                                         size_t x, size_t y, size_t width, size_t height, int kind,
                                         void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DFromArrayAsync_ptsz, to, pitch, array, x, y, width,
                         height, kind, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, per_thread(stream), at(to, pitch), in_array(array, x, y), width, height,
                     kind);
}

int wrap_cudaMemcpy2DArrayToArray(enum table table, void *to, size_t to_x, size_t to_y, void *from,
                                  size_t from_x, size_t from_y, size_t width, size_t height,
                                  int kind)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DArrayToArray, to, to_x, to_y, from, from_x, from_y,
                         width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING, in_array(to, to_x, to_y), in_array(from, from_x, from_y),
                     width, height, kind);
}

int wrap_cudaMemcpy2DArrayToArray_ptds(enum table table, void *to, size_t to_x, size_t to_y,
                                       void *from, size_t from_x, size_t from_y, size_t width,
                                       size_t height, int kind)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy2DArrayToArray_ptds, to, to_x, to_y, from, from_x, from_y,
                         width, height, kind);
    if (!refused_format(table, status, unread))
        return status;
    return copy_rows(table, WAITING_PER_THREAD, in_array(to, to_x, to_y),
                     in_array(from, from_x, from_y), width, height, kind);
}

int wrap_cudaMemcpy3D(enum table table, const struct runtime_copy *copy)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy3D, copy);
    if (!refused_format(table, status, unread))
        return status;
    return copy_box(table, WAITING, copy);
}

int wrap_cudaMemcpy3D_ptds(enum table table, const struct runtime_copy *copy)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy3D_ptds, copy);
    if (!refused_format(table, status, unread))
        return status;
    return copy_box(table, WAITING_PER_THREAD, copy);
}

int wrap_cudaMemcpy3DAsync(enum table table, const struct runtime_copy *copy, void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy3DAsync, copy, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_box(table, stream, copy);
}

int wrap_cudaMemcpy3DAsync_ptsz(enum table table, const struct runtime_copy *copy, void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaMemcpy3DAsync_ptsz, copy, stream);
    if (!refused_format(table, status, unread))
        return status;
    return copy_box(table, per_thread(stream), copy);
}
