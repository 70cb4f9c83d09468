/* Launches with attributes, cluster occupancy, and launches of a cudaKernel_t. */
#include "serve/bridge/bridge.h"

#include <limits.h>

typedef int launch_function(const void *kernel, struct dim3 grid, struct dim3 block,
                            void **arguments, size_t shared_bytes, void *stream);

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

static int launch_in_driver(enum table table, struct runtime_launch launch, const void *kernel,
                            void **arguments)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    if (status)
        return status;
    struct driver_launch translated = for_driver(&launch);
    status = DRIVER(cuLaunchKernelEx, &translated, function, arguments, NULL);
    if (status == STATUS_INVALID_VALUE && has_bad_dimensions(&launch))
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
    if (table != TABLE_11 || launch.attribute_count)
        return launch_in_driver(table, launch, kernel, arguments);
    /* The runtime's own launch also applies changes to bound texture references. */
    return ((launch_function *)bind_target(table, F_cudaLaunchKernel))(
        kernel, launch.grid, launch.block, arguments, launch.shared_bytes, launch.stream);
}

static int cluster_occupancy(enum table table, enum function twin, int *result, const void *kernel,
                             const struct runtime_launch *launch)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    if (status)
        return status;
    if (!launch)
        return last_error_record(table, STATUS_INVALID_VALUE);
    struct driver_launch translated = for_driver(launch);
    return last_error_record(table, CALL(TABLE_DRIVER, twin, result, function, &translated));
}

/* Each is a bridge in 11, and takes a cudaKernel_t in 12. */
#define IN_BOTH_MAJORS(name, implementation)                                                       \
    static int handle_##name(WORDS_3(void *))                                                      \
    {                                                                                              \
        return implementation(TABLE_12);                                                           \
    }                                                                                              \
    int bridge_##name(WORDS_3(void *))                                                             \
    {                                                                                              \
        return implementation(TABLE_11);                                                           \
    }                                                                                              \
    KERNEL_CONSUMER(name, 3, b, handle_##name)

#define LEGACY(table) launch_configured(table, a, b, c, false)
#define PER_THREAD(table) launch_configured(table, a, b, c, true)
#define CLUSTERS(table) cluster_occupancy(table, F_cuOccupancyMaxActiveClusters, a, b, c)
#define CLUSTER_SIZE(table) cluster_occupancy(table, F_cuOccupancyMaxPotentialClusterSize, a, b, c)
IN_BOTH_MAJORS(cudaLaunchKernelExC, LEGACY)
IN_BOTH_MAJORS(cudaLaunchKernelExC_ptsz, PER_THREAD)
IN_BOTH_MAJORS(cudaOccupancyMaxActiveClusters, CLUSTERS)
IN_BOTH_MAJORS(cudaOccupancyMaxPotentialClusterSize, CLUSTER_SIZE)

/* A dim3 is two words on both architectures. */
#define PLAIN_LAUNCH(name, is_cooperative, is_per_thread)                                          \
    static int handle_##name(const void *kernel, struct dim3 grid, struct dim3 block,              \
                             void **arguments, size_t shared_bytes, void *stream)                  \
    {                                                                                              \
        struct launch_attribute cooperative = {.id = 2, .value = {1}};                             \
        struct runtime_launch launch = {grid,   block,        shared_bytes,                        \
                                        stream, &cooperative, is_cooperative};                     \
        return launch_configured(TABLE_12, &launch, kernel, arguments, is_per_thread);             \
    }                                                                                              \
    KERNEL_CONSUMER(name, 8, a, handle_##name)

PLAIN_LAUNCH(cudaLaunchKernel, false, false)
PLAIN_LAUNCH(cudaLaunchKernel_ptsz, false, true)
PLAIN_LAUNCH(cudaLaunchCooperativeKernel, true, false)
PLAIN_LAUNCH(cudaLaunchCooperativeKernel_ptsz, true, true)
