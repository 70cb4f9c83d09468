/* The calls that ask about a kernel or set it up: with a handle, and with later attributes. */
#include "base/config.h"
#include "dispatch/implementations.h"
#include "serve/bridge/function.h"
#include "serve/kernels/ptx_version.h"
#include "serve/newer/newer.h"

/* As the driver numbers them. */
enum { CLUSTER_WIDTH = 11, CLUSTER_POLICY = 15, DEVICE_NODE_UPDATES = 16, SHARED_MEMORY_MODE = 17 };
/* The one that the runtime numbers otherwise. */
enum { RUNTIME_SHARED_MEMORY_MODE = 16 };

static int set_in_driver(enum table table, const void *kernel, int attribute, int value)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status
               ? status
               : last_error_record(table, DRIVER(cuFuncSetAttribute, function, attribute, value));
}

int wrap_cudaFuncSetAttribute(enum table table, const void *kernel, int attribute, int value)
{
    if (table == TABLE_11 && attribute >= CLUSTER_WIDTH && attribute <= CLUSTER_POLICY)
        return set_in_driver(table, kernel, attribute, value);
    if (table == TABLE_13 && attribute == RUNTIME_SHARED_MEMORY_MODE)
        return set_in_driver(table, kernel, SHARED_MEMORY_MODE, value);
    if (table != TABLE_12)
        return FORWARD(table, cudaFuncSetAttribute, kernel, attribute, value);
    int unread = unread_error(table);
    int status = FORWARD(table, cudaFuncSetAttribute, kernel, attribute, value);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuFuncSetAttribute, function, attribute, value));
}

int wrap_cudaKernelSetAttributeForDevice(enum table table, void *kernel, int attribute, int value,
                                         int device)
{
    if (attribute == RUNTIME_SHARED_MEMORY_MODE)
        return bridge_cudaKernelSetAttributeForDevice(table, kernel, SHARED_MEMORY_MODE, value,
                                                      device);
    return FORWARD(table, cudaKernelSetAttributeForDevice, kernel, attribute, value, device);
}

static int get_in_driver(struct function_attributes *attributes, void *function)
{
    /* CUfunction_attribute values, in the order of the fields. */
    static const uint8_t fields[] = {1, 2, 3, 0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14};
    enum { SIZES = sizeof attributes->bytes / sizeof *attributes->bytes };
    int status = attributes ? STATUS_SUCCESS : STATUS_INVALID_VALUE;
    for (size_t field = 0; field < sizeof fields && !status; field++) {
        int value = 0;
        status = DRIVER(cuFuncGetAttribute, &value, fields[field], function);
        if (field < SIZES)
            attributes->bytes[field] = value;
        else
            attributes->numbers[field - SIZES] = value;
    }
    return status;
}

static int get_newer_attributes(enum table table, struct function_attributes *attributes,
                                const void *kernel)
{
    if (table == TABLE_12) {
        int unread = unread_error(table);
        int status = FORWARD(table, cudaFuncGetAttributes, attributes, kernel);
        void *function = refused_handle(table, status, unread, kernel);
        if (!function)
            return status;
        return last_error_record(table, get_in_driver(attributes, function));
    }
    void *function;
    int status = FORWARD(table, cudaFuncGetAttributes, attributes, kernel);
    if (status)
        return status;
    /* An older runtime leaves these as it found them. A driver that lacks them has the defaults. */
    attributes->device_node_updates = attributes->shared_memory_mode = 0;
    if (library_predates(TABLE_DRIVER, 13030) ||
        (status = bridge_function(table, kernel, &function)))
        return status;
    DRIVER(cuFuncGetAttribute, &attributes->device_node_updates, DEVICE_NODE_UPDATES, function);
    DRIVER(cuFuncGetAttribute, &attributes->shared_memory_mode, SHARED_MEMORY_MODE, function);
    return STATUS_SUCCESS;
}

/* This is wrapped for CUDASHIM_RETARGET too, and so on a runtime of any age. */
int wrap_cudaFuncGetAttributes(enum table table, struct function_attributes *attributes,
                               const void *kernel)
{
    enum { PTX_VERSION = 2 };
    int status = library_predates(table, newest_values_of(table, F_cudaFuncGetAttributes))
                     ? get_newer_attributes(table, attributes, kernel)
                     : FORWARD(table, cudaFuncGetAttributes, attributes, kernel);
    void *function;
    if (!status && config_retargets() && !(status = bridge_function(table, kernel, &function)))
        restore_ptx_version(function, &attributes->numbers[PTX_VERSION]);
    return status;
}

int wrap_cudaFuncGetName(enum table table, const char **name, const void *kernel)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaFuncGetName, name, kernel);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuFuncGetName, name, function));
}

int wrap_cudaFuncGetParamInfo(enum table table, const void *kernel, size_t index, size_t *offset,
                              size_t *size)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaFuncGetParamInfo, kernel, index, offset, size);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuFuncGetParamInfo, function, index, offset, size));
}

int wrap_cudaOccupancyMaxActiveClusters(enum table table, int *clusters, const void *kernel,
                                        const struct runtime_launch *launch)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaOccupancyMaxActiveClusters, clusters, kernel, launch);
    if (!refused_handle(table, status, unread, kernel))
        return status;
    return bridge_cudaOccupancyMaxActiveClusters(table, clusters, kernel, launch);
}

int wrap_cudaOccupancyMaxPotentialClusterSize(enum table table, int *size, const void *kernel,
                                              const struct runtime_launch *launch)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaOccupancyMaxPotentialClusterSize, size, kernel, launch);
    if (!refused_handle(table, status, unread, kernel))
        return status;
    return bridge_cudaOccupancyMaxPotentialClusterSize(table, size, kernel, launch);
}

int wrap_cudaOccupancyAvailableDynamicSMemPerBlock(enum table table, size_t *bytes,
                                                   const void *kernel, int blocks, int block_size)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaOccupancyAvailableDynamicSMemPerBlock, bytes, kernel, blocks,
                         block_size);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuOccupancyAvailableDynamicSMemPerBlock, bytes, function,
                                           blocks, block_size));
}

int wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessor(enum table table, int *blocks,
                                                       const void *kernel, int block_size,
                                                       size_t shared_bytes)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaOccupancyMaxActiveBlocksPerMultiprocessor, blocks, kernel,
                         block_size, shared_bytes);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks,
                                           function, block_size, shared_bytes));
}

int wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(enum table table, int *blocks,
                                                                const void *kernel, int block_size,
                                                                size_t shared_bytes, unsigned flags)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, blocks,
                         kernel, block_size, shared_bytes, flags);
    void *function = refused_handle(table, status, unread, kernel);
    if (!function)
        return status;
    return last_error_record(table, DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
                                           blocks, function, block_size, shared_bytes, flags));
}

/* Before 12.8 it gives back the host address, which the driver does not take. */
int wrap_cudaGetKernel(enum table table, const void **kernel, const void *host_address)
{
    return bridge_cudaGetKernel(table, kernel, host_address);
}
