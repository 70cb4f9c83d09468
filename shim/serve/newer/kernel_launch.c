/* Once a bridge has handed out a cudaKernel_t: launches of one. */
#include "dispatch/bind.h"
#include "serve/bridge/function.h"

enum launch_kind { PLAIN, COOPERATIVE };

static int launch_in_driver(enum table table, enum launch_kind kind, struct runtime_launch launch,
                            const void *kernel, void **arguments)
{
    enum { ATTRIBUTE_COOPERATIVE = 2 };
    struct launch_attribute cooperative = {.id = ATTRIBUTE_COOPERATIVE, .value = {1}};
    launch.attributes = &cooperative;
    launch.attribute_count = kind == COOPERATIVE;
    return bridge_cudaLaunchKernelExC(table, &launch, kernel, arguments);
}

int wrap_cudaLaunchKernel(enum table table, const void *kernel, struct dim3 grid, struct dim3 block,
                          void **arguments, size_t shared_bytes, void *stream)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchKernel, kernel, grid, block, arguments, shared_bytes,
                       stream);
    struct runtime_launch launch = {grid, block, shared_bytes, .stream = stream};
    return launch_in_driver(table, PLAIN, launch, kernel, arguments);
}

int wrap_cudaLaunchKernel_ptsz(enum table table, const void *kernel, struct dim3 grid,
                               struct dim3 block, void **arguments, size_t shared_bytes,
                               void *stream)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchKernel_ptsz, kernel, grid, block, arguments, shared_bytes,
                       stream);
    struct runtime_launch launch = {grid, block, shared_bytes, .stream = per_thread(stream)};
    return launch_in_driver(table, PLAIN, launch, kernel, arguments);
}

int wrap_cudaLaunchCooperativeKernel(enum table table, const void *kernel, struct dim3 grid,
                                     struct dim3 block, void **arguments, size_t shared_bytes,
                                     void *stream)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchCooperativeKernel, kernel, grid, block, arguments,
                       shared_bytes, stream);
    struct runtime_launch launch = {grid, block, shared_bytes, .stream = stream};
    return launch_in_driver(table, COOPERATIVE, launch, kernel, arguments);
}

int wrap_cudaLaunchCooperativeKernel_ptsz(enum table table, const void *kernel, struct dim3 grid,
                                          struct dim3 block, void **arguments, size_t shared_bytes,
                                          void *stream)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchCooperativeKernel_ptsz, kernel, grid, block, arguments,
                       shared_bytes, stream);
    struct runtime_launch launch = {grid, block, shared_bytes, .stream = per_thread(stream)};
    return launch_in_driver(table, COOPERATIVE, launch, kernel, arguments);
}

int wrap_cudaLaunchKernelExC(enum table table, const struct runtime_launch *launch,
                             const void *kernel, void **arguments)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchKernelExC, launch, kernel, arguments);
    return bridge_cudaLaunchKernelExC(table, launch, kernel, arguments);
}

int wrap_cudaLaunchKernelExC_ptsz(enum table table, const struct runtime_launch *launch,
                                  const void *kernel, void **arguments)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaLaunchKernelExC_ptsz, launch, kernel, arguments);
    return bridge_cudaLaunchKernelExC_ptsz(table, launch, kernel, arguments);
}
