/* Launches of a kernel handle. */
#include "serve/bridge/function.h"
#include "serve/newer/newer.h"

enum launch_kind { PLAIN, COOPERATIVE };

static int launch_in_driver(enum table table, enum launch_kind kind, void *function,
                            struct dim3 grid, struct dim3 block, void **arguments,
                            size_t shared_bytes, void *stream)
{
    enum { ATTRIBUTE_COOPERATIVE = 2 };
    struct launch_attribute cooperative = {.id = ATTRIBUTE_COOPERATIVE, .value = {1}};
    struct runtime_launch launch = {grid,   block,        shared_bytes,
                                    stream, &cooperative, kind == COOPERATIVE};
    return bridge_launch(table, &launch, function, arguments);
}

int wrap_cudaLaunchKernel(enum table table, const void *kernel, struct dim3 grid, struct dim3 block,
                          void **arguments, size_t shared_bytes, void *stream)
{
    int unread = unread_error(table);
    int status =
        FORWARD(table, cudaLaunchKernel, kernel, grid, block, arguments, shared_bytes, stream);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return launch_in_driver(table, PLAIN, function, grid, block, arguments, shared_bytes, stream);
}

int wrap_cudaLaunchKernel_ptsz(enum table table, const void *kernel, struct dim3 grid,
                               struct dim3 block, void **arguments, size_t shared_bytes,
                               void *stream)
{
    int unread = unread_error(table);
    int status =
        FORWARD(table, cudaLaunchKernel_ptsz, kernel, grid, block, arguments, shared_bytes, stream);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return launch_in_driver(table, PLAIN, function, grid, block, arguments, shared_bytes,
                            per_thread(stream));
}

int wrap_cudaLaunchCooperativeKernel(enum table table, const void *kernel, struct dim3 grid,
                                     struct dim3 block, void **arguments, size_t shared_bytes,
                                     void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaLaunchCooperativeKernel, kernel, grid, block, arguments,
                         shared_bytes, stream);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return launch_in_driver(table, COOPERATIVE, function, grid, block, arguments, shared_bytes,
                            stream);
}

int wrap_cudaLaunchCooperativeKernel_ptsz(enum table table, const void *kernel, struct dim3 grid,
                                          struct dim3 block, void **arguments, size_t shared_bytes,
                                          void *stream)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaLaunchCooperativeKernel_ptsz, kernel, grid, block, arguments,
                         shared_bytes, stream);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return launch_in_driver(table, COOPERATIVE, function, grid, block, arguments, shared_bytes,
                            per_thread(stream));
}

int wrap_cudaLaunchKernelExC(enum table table, const struct runtime_launch *launch,
                             const void *kernel, void **arguments)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaLaunchKernelExC, launch, kernel, arguments);
    if (!refused_handle(table, status, unread, kernel))
        return status;
    return bridge_cudaLaunchKernelExC(table, launch, kernel, arguments);
}

int wrap_cudaLaunchKernelExC_ptsz(enum table table, const struct runtime_launch *launch,
                                  const void *kernel, void **arguments)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaLaunchKernelExC_ptsz, launch, kernel, arguments);
    if (!refused_handle(table, status, unread, kernel))
        return status;
    return bridge_cudaLaunchKernelExC_ptsz(table, launch, kernel, arguments);
}
