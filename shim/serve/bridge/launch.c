/* Launches with attributes, and cluster occupancy. */
#include "dispatch/bind.h"
#include "serve/bridge/function.h"

#include <limits.h>

static struct driver_launch for_driver(const struct runtime_launch *launch)
{
    /* A size that does not fit must stay too large, not wrap around. */
    unsigned shared_bytes = launch->shared_bytes < INT_MAX ? launch->shared_bytes : INT_MAX;
    return (struct driver_launch){launch->grid,   launch->block,      shared_bytes,
                                  launch->stream, launch->attributes, launch->attribute_count};
}

static int device_limit(int attribute)
{
    int device = 0, limit = INT_MAX;
    DRIVER(cuCtxGetDevice, &device);
    DRIVER(cuDeviceGetAttribute, &limit, attribute, device);
    return limit;
}

/* The driver calls these invalid values; the runtime calls them an invalid configuration. */
static bool has_bad_dimensions(const struct runtime_launch *launch)
{
    enum { MAX_THREADS_PER_BLOCK = 1 };
    struct dim3 block = launch->block, grid = launch->grid;
    /* In the order of the attributes that limit them. */
    uint64_t sizes[] = {
        (uint64_t)block.x * block.y * block.z, block.x, block.y, block.z, grid.x, grid.y, grid.z};
    for (int at = 0; at < (int)(sizeof sizes / sizeof *sizes); at++)
        if (!sizes[at] || sizes[at] > (uint64_t)device_limit(MAX_THREADS_PER_BLOCK + at))
            return true;
    return false;
}

int bridge_launch(enum table table, const struct runtime_launch *launch, void *function,
                  void **arguments)
{
    struct driver_launch translated = for_driver(launch);
    int status = DRIVER(cuLaunchKernelEx, &translated, function, arguments, NULL);
    if (status == STATUS_INVALID_VALUE && has_bad_dimensions(launch))
        status = STATUS_INVALID_CONFIGURATION;
    return last_error_record(table, status);
}

static int launch_configured(enum table table, const struct runtime_launch *given,
                             const void *kernel, void **arguments, bool is_per_thread)
{
    if (!given)
        return last_error_record(table, STATUS_INVALID_VALUE);
    struct runtime_launch launch = *given;
    if (is_per_thread)
        launch.stream = per_thread(launch.stream);
    if (table != TABLE_11 || launch.attribute_count) {
        void *function;
        int status = bridge_function(table, kernel, &function);
        return status ? status : bridge_launch(table, &launch, function, arguments);
    }
    /* The runtime's own launch also applies changes to bound texture references. */
    return FORWARD(table, cudaLaunchKernel, kernel, launch.grid, launch.block, arguments,
                   launch.shared_bytes, launch.stream);
}

static int cluster_occupancy(enum table table, cuOccupancyMaxActiveClusters_type *ask_driver,
                             int *result, const void *kernel, const struct runtime_launch *launch)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    if (status)
        return status;
    if (!launch)
        return last_error_record(table, STATUS_INVALID_VALUE);
    struct driver_launch translated = for_driver(launch);
    return last_error_record(table, ask_driver(result, function, &translated));
}

int bridge_cudaLaunchKernelExC(enum table table, const struct runtime_launch *launch,
                               const void *kernel, void **arguments)
{
    return launch_configured(table, launch, kernel, arguments, false);
}

int bridge_cudaLaunchKernelExC_ptsz(enum table table, const struct runtime_launch *launch,
                                    const void *kernel, void **arguments)
{
    return launch_configured(table, launch, kernel, arguments, true);
}

int bridge_cudaOccupancyMaxActiveClusters(enum table table, int *clusters, const void *kernel,
                                          const struct runtime_launch *launch)
{
    return cluster_occupancy(table, FUNCTION(TABLE_DRIVER, cuOccupancyMaxActiveClusters), clusters,
                             kernel, launch);
}

int bridge_cudaOccupancyMaxPotentialClusterSize(enum table table, int *size, const void *kernel,
                                                const struct runtime_launch *launch)
{
    return cluster_occupancy(table, FUNCTION(TABLE_DRIVER, cuOccupancyMaxPotentialClusterSize),
                             size, kernel, launch);
}
