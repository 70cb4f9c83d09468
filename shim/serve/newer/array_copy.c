/* Copies to and from arrays of later formats. The runtime checks the direction before the format.
 */
#include "serve/bridge/format.h"
#include "serve/newer/newer.h"

/* One of the driver's two waiting copies, or its copy on a stream. */
struct way {
    cuMemcpy3D_v2_type *waiting;
    void *stream;
};
#define WAITING(name)                                                                              \
    (struct way)                                                                                   \
    {                                                                                              \
        FUNCTION(TABLE_DRIVER, name), NULL                                                         \
    }
#define ON(stream)                                                                                 \
    (struct way)                                                                                   \
    {                                                                                              \
        NULL, stream                                                                               \
    }

static int copy_in_driver(struct way way, struct driver_copy copy)
{
    return way.waiting ? way.waiting(&copy) : DRIVER(cuMemcpy3DAsync_v2, &copy, way.stream);
}

static struct runtime_copy_side in_array(void *array, size_t x, size_t y)
{
    return (struct runtime_copy_side){.array = array, .position = {x, y}};
}

static struct runtime_copy_side at(const void *pointer, size_t pitch)
{
    return (struct runtime_copy_side){.pointer = pointer, .pitch = pitch};
}

static int copy_rows(struct way way, struct runtime_copy_side to, struct runtime_copy_side from,
                     size_t width, size_t height, int kind)
{
    struct runtime_copy copy = {from, to, {width, height, 1}, kind};
    return copy_in_driver(way, format_copy_for_driver(&copy, NULL));
}

static int copy_box(enum table table, struct way way, const struct runtime_copy *copy)
{
    const struct format *format =
        format_of_copy(table, copy->source.array, copy->destination.array);
    return format ? copy_in_driver(way, format_copy_for_driver(copy, format))
                  : STATUS_INVALID_CHANNEL_FORMAT;
}

int wrap_cudaMemcpy2DToArray(enum table table, void *array, size_t x, size_t y, const void *from,
                             size_t pitch, size_t width, size_t height, int kind)
{
    return WITH_ANY_FORMAT(
        table, FORWARD(table, cudaMemcpy2DToArray, array, x, y, from, pitch, width, height, kind),
        copy_rows(WAITING(cuMemcpy3D_v2), in_array(array, x, y), at(from, pitch), width, height,
                  kind));
}

int wrap_cudaMemcpy2DToArray_ptds(enum table table, void *array, size_t x, size_t y,
                                  const void *from, size_t pitch, size_t width, size_t height,
                                  int kind)
{
    return WITH_ANY_FORMAT(
        table,
        FORWARD(table, cudaMemcpy2DToArray_ptds, array, x, y, from, pitch, width, height, kind),
        copy_rows(WAITING(cuMemcpy3D_v2_ptds), in_array(array, x, y), at(from, pitch), width,
                  height, kind));
}

int wrap_cudaMemcpy2DToArrayAsync(enum table table, void *array, size_t x, size_t y,
                                  const void *from, size_t pitch, size_t width, size_t height,
                                  int kind, void *stream)
{
    return WITH_ANY_FORMAT(
        table,
        FORWARD(table, cudaMemcpy2DToArrayAsync, array, x, y, from, pitch, width, height, kind,
                stream),
        copy_rows(ON(stream), in_array(array, x, y), at(from, pitch), width, height, kind));
}

int wrap_cudaMemcpy2DToArrayAsync_ptsz(enum table table, void *array, size_t x, size_t y,
                                       const void *from, size_t pitch, size_t width, size_t height,
                                       int kind, void *stream)
{
    return WITH_ANY_FORMAT(table,
                           FORWARD(table, cudaMemcpy2DToArrayAsync_ptsz, array, x, y, from, pitch,
                                   width, height, kind, stream),
                           copy_rows(ON(per_thread(stream)), in_array(array, x, y), at(from, pitch),
                                     width, height, kind));
}

int wrap_cudaMemcpy2DFromArray(enum table table, void *to, size_t pitch, void *array, size_t x,
                               size_t y, size_t width, size_t height, int kind)
{
    return WITH_ANY_FORMAT(
        table, FORWARD(table, cudaMemcpy2DFromArray, to, pitch, array, x, y, width, height, kind),
        copy_rows(WAITING(cuMemcpy3D_v2), at(to, pitch), in_array(array, x, y), width, height,
                  kind));
}

int wrap_cudaMemcpy2DFromArray_ptds(enum table table, void *to, size_t pitch, void *array, size_t x,
                                    size_t y, size_t width, size_t height, int kind)
{
    return WITH_ANY_FORMAT(
        table,
        FORWARD(table, cudaMemcpy2DFromArray_ptds, to, pitch, array, x, y, width, height, kind),
        copy_rows(WAITING(cuMemcpy3D_v2_ptds), at(to, pitch), in_array(array, x, y), width, height,
                  kind));
}

int wrap_cudaMemcpy2DFromArrayAsync(enum table table, void *to, size_t pitch, void *array, size_t x,
                                    size_t y, size_t width, size_t height, int kind, void *stream)
{
    return WITH_ANY_FORMAT(
        table,
        FORWARD(table, cudaMemcpy2DFromArrayAsync, to, pitch, array, x, y, width, height, kind,
                stream),
        copy_rows(ON(stream), at(to, pitch), in_array(array, x, y), width, height, kind));
}

int wrap_cudaMemcpy2DFromArrayAsync_ptsz(enum table table, void *to, size_t pitch, void *array,
                                         size_t x, size_t y, size_t width, size_t height, int kind,
                                         void *stream)
{
    return WITH_ANY_FORMAT(table,
                           FORWARD(table, cudaMemcpy2DFromArrayAsync_ptsz, to, pitch, array, x, y,
                                   width, height, kind, stream),
                           copy_rows(ON(per_thread(stream)), at(to, pitch), in_array(array, x, y),
                                     width, height, kind));
}

int wrap_cudaMemcpy2DArrayToArray(enum table table, void *to, size_t to_x, size_t to_y, void *from,
                                  size_t from_x, size_t from_y, size_t width, size_t height,
                                  int kind)
{
    return WITH_ANY_FORMAT(table,
                           FORWARD(table, cudaMemcpy2DArrayToArray, to, to_x, to_y, from, from_x,
                                   from_y, width, height, kind),
                           copy_rows(WAITING(cuMemcpy3D_v2), in_array(to, to_x, to_y),
                                     in_array(from, from_x, from_y), width, height, kind));
}

int wrap_cudaMemcpy2DArrayToArray_ptds(enum table table, void *to, size_t to_x, size_t to_y,
                                       void *from, size_t from_x, size_t from_y, size_t width,
                                       size_t height, int kind)
{
    return WITH_ANY_FORMAT(table,
                           FORWARD(table, cudaMemcpy2DArrayToArray_ptds, to, to_x, to_y, from,
                                   from_x, from_y, width, height, kind),
                           copy_rows(WAITING(cuMemcpy3D_v2_ptds), in_array(to, to_x, to_y),
                                     in_array(from, from_x, from_y), width, height, kind));
}

int wrap_cudaMemcpy3D(enum table table, const struct runtime_copy *copy)
{
    return WITH_ANY_FORMAT(table, FORWARD(table, cudaMemcpy3D, copy),
                           copy_box(table, WAITING(cuMemcpy3D_v2), copy));
}

int wrap_cudaMemcpy3D_ptds(enum table table, const struct runtime_copy *copy)
{
    return WITH_ANY_FORMAT(table, FORWARD(table, cudaMemcpy3D_ptds, copy),
                           copy_box(table, WAITING(cuMemcpy3D_v2_ptds), copy));
}

int wrap_cudaMemcpy3DAsync(enum table table, const struct runtime_copy *copy, void *stream)
{
    return WITH_ANY_FORMAT(table, FORWARD(table, cudaMemcpy3DAsync, copy, stream),
                           copy_box(table, ON(stream), copy));
}

int wrap_cudaMemcpy3DAsync_ptsz(enum table table, const struct runtime_copy *copy, void *stream)
{
    return WITH_ANY_FORMAT(table, FORWARD(table, cudaMemcpy3DAsync_ptsz, copy, stream),
                           copy_box(table, ON(per_thread(stream)), copy));
}
