/* Once a bridge has handed out a cudaKernel_t: the calls that ask about one, or set it up. */
#include "dispatch/bind.h"
#include "serve/bridge/function.h"

int wrap_cudaFuncGetName(enum table table, const char **name, const void *kernel)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaFuncGetName, name, kernel);
    return bridge_cudaFuncGetName(table, name, kernel);
}

int wrap_cudaFuncGetParamInfo(enum table table, const void *kernel, size_t index, size_t *offset,
                              size_t *size)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaFuncGetParamInfo, kernel, index, offset, size);
    return bridge_cudaFuncGetParamInfo(table, kernel, index, offset, size);
}

int wrap_cudaOccupancyMaxActiveClusters(enum table table, int *clusters, const void *kernel,
                                        const struct runtime_launch *launch)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaOccupancyMaxActiveClusters, clusters, kernel, launch);
    return bridge_cudaOccupancyMaxActiveClusters(table, clusters, kernel, launch);
}

int wrap_cudaOccupancyMaxPotentialClusterSize(enum table table, int *size, const void *kernel,
                                              const struct runtime_launch *launch)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaOccupancyMaxPotentialClusterSize, size, kernel, launch);
    return bridge_cudaOccupancyMaxPotentialClusterSize(table, size, kernel, launch);
}

int wrap_cudaFuncSetAttribute(enum table table, const void *kernel, int attribute, int value)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaFuncSetAttribute, kernel, attribute, value);
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuFuncSetAttribute, function, attribute, value));
}

int wrap_cudaOccupancyAvailableDynamicSMemPerBlock(enum table table, size_t *bytes,
                                                   const void *kernel, int blocks, int block_size)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaOccupancyAvailableDynamicSMemPerBlock, bytes, kernel, blocks,
                       block_size);
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuOccupancyAvailableDynamicSMemPerBlock, bytes,
                                             function, blocks, block_size));
}

int wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessor(enum table table, int *blocks,
                                                       const void *kernel, int block_size,
                                                       size_t shared_bytes)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaOccupancyMaxActiveBlocksPerMultiprocessor, blocks, kernel,
                       block_size, shared_bytes);
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks,
                                             function, block_size, shared_bytes));
}

int wrap_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(enum table table, int *blocks,
                                                                const void *kernel, int block_size,
                                                                size_t shared_bytes, unsigned flags)
{
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, blocks,
                       kernel, block_size, shared_bytes, flags);
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
                                             blocks, function, block_size, shared_bytes, flags));
}

int wrap_cudaFuncGetAttributes(enum table table, struct function_attributes *attributes,
                               const void *kernel)
{
    /* CUfunction_attribute values, in the order of the fields. */
    static const uint8_t fields[] = {1, 2, 3, 0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14};
    enum { SIZES = sizeof attributes->bytes / sizeof *attributes->bytes };
    if (!bridge_is_library_kernel(table, kernel))
        return FORWARD(table, cudaFuncGetAttributes, attributes, kernel);
    if (!attributes)
        return last_error_record(table, STATUS_INVALID_VALUE);
    void *function;
    int status = bridge_function(table, kernel, &function);
    for (size_t field = 0; field < sizeof fields && !status; field++) {
        int value = 0;
        status = IN_CONTEXT(table, DRIVER(cuFuncGetAttribute, &value, fields[field], function));
        if (field < SIZES)
            attributes->bytes[field] = value;
        else
            attributes->numbers[field - SIZES] = value;
    }
    return status;
}
