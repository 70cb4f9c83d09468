/* Device attributes that promise a function must agree with that function's route. */
#include "dispatch/call.h"
#include "dispatch/route.h"

enum { MAX_THREADS_PER_BLOCK = 1, MEMORY_POOLS_SUPPORTED = 115, DEVICES_OWN_ANSWER = -1 };

/* Both APIs number attributes alike. Where the runtime has no call, the driver's stands twice. */
static const struct capability {
    uint16_t attribute, driver_function, runtime_function;
} capabilities[] = {
    {112, F_cuMemMapArrayAsync, F_cudaArrayGetSparseProperties},
    {MEMORY_POOLS_SUPPORTED, F_cuMemAllocAsync, F_cudaMallocAsync},
    {117, F_cuFlushGPUDirectRDMAWrites, F_cudaDeviceFlushGPUDirectRDMAWrites},
    {119, F_cuMemPoolExportToShareableHandle, F_cudaMemPoolExportToShareableHandle},
    {120, F_cuOccupancyMaxActiveClusters, F_cudaOccupancyMaxActiveClusters},
    {121, F_cuArrayGetMemoryRequirements, F_cudaArrayGetMemoryRequirements},
    {124, F_cuMemGetHandleForAddressRange, F_cuMemGetHandleForAddressRange},
    {127, F_cuTensorMapEncodeTiled, F_cuTensorMapEncodeTiled},
    {129, F_cuLibraryGetUnifiedFunction, F_cuLibraryGetUnifiedFunction},
    {132, F_cuMulticastCreate, F_cuMulticastCreate},
    {136, F_cuMemBatchDecompressAsync, F_cuMemBatchDecompressAsync},
    {137, F_cuMemBatchDecompressAsync, F_cuMemBatchDecompressAsync},
    /* Pools in host memory, which emulation does not offer. */
    {142, F_cuMemPoolSetAccess, F_cudaMemPoolSetAccess},
    {144, F_cuMemPoolSetAccess, F_cudaMemPoolSetAccess},
};

enum { CAPABILITY_COUNT = sizeof capabilities / sizeof *capabilities };

static int answer_of(enum table table, const struct capability *capability)
{
    enum cudashim_route route = route_of(TABLE_DRIVER, capability->driver_function);
    enum function call = capability->runtime_function;
    if (route == CUDASHIM_ROUTE_STUB || (table != TABLE_DRIVER && !function_is_driver(call) &&
                                         route_of(table, call) == CUDASHIM_ROUTE_STUB))
        return 0;
    return route == CUDASHIM_ROUTE_EMULATED ? 1 : DEVICES_OWN_ANSWER;
}

bool capability_needs_wrapper(enum table table, enum function function)
{
    (void)function;
    for (int at = 0; at < CAPABILITY_COUNT; at++)
        if (answer_of(table, &capabilities[at]) != DEVICES_OWN_ANSWER)
            return true;
    return false;
}

static int get_attribute(enum table table, int *value, int attribute, int device)
{
    cuDeviceGetAttribute_type *query = table == TABLE_DRIVER
                                           ? FUNCTION(table, cuDeviceGetAttribute)
                                           : FUNCTION(table, cudaDeviceGetAttribute);
    int answer = DEVICES_OWN_ANSWER;
    for (int at = 0; at < CAPABILITY_COUNT; at++)
        if (capabilities[at].attribute == attribute)
            answer = answer_of(table, &capabilities[at]);
    if (answer == DEVICES_OWN_ANSWER)
        return query(value, attribute, device);

    /* An old driver does not know the attribute, but can still judge the other arguments. */
    int status = query(value, MAX_THREADS_PER_BLOCK, device);
    if (status == STATUS_SUCCESS)
        *value = answer;
    return status;
}

int wrap_cudaDeviceGetAttribute(enum table table, int *value, int attribute, int device)
{
    return get_attribute(table, value, attribute, device);
}

int wrap_cuDeviceGetAttribute(int *value, int attribute, int device)
{
    return get_attribute(TABLE_DRIVER, value, attribute, device);
}
