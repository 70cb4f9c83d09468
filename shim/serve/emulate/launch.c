/* Launches and graph instantiation that ask for nothing new. */
#include "serve/emulate/emulate.h"

static int launch(const struct driver_launch *given, void *function, void **arguments, void **extra,
                  cuLaunchKernel_type *plain_launch)
{
    enum { ATTRIBUTE_IGNORE = 0 };
    if (!given || (given->attribute_count && !given->attributes))
        return STATUS_INVALID_VALUE;
    for (unsigned at = 0; at < given->attribute_count; at++)
        if (given->attributes[at].id != ATTRIBUTE_IGNORE)
            return STATUS_NOT_SUPPORTED;
    struct dim3 grid = given->grid, block = given->block;
    return plain_launch(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                        given->shared_bytes, given->stream, arguments, extra);
}

int emulate_cuLaunchKernelEx(const struct driver_launch *given, void *function, void **arguments,
                             void **extra)
{
    return launch(given, function, arguments, extra, FUNCTION(TABLE_DRIVER, cuLaunchKernel));
}

int emulate_cuLaunchKernelEx_ptsz(const struct driver_launch *given, void *function,
                                  void **arguments, void **extra)
{
    return launch(given, function, arguments, extra, FUNCTION(TABLE_DRIVER, cuLaunchKernel_ptsz));
}

int emulate_cuGraphInstantiateWithFlags(void **executable, void *graph, uint64_t flags)
{
    return flags ? STATUS_NOT_SUPPORTED
                 : DRIVER(cuGraphInstantiate_v2, executable, graph, NULL, NULL, 0);
}
