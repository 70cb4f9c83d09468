/* Calls about one kernel: the runtime names it by its host address, and the driver by a handle. */
#include "serve/bridge/bridge.h"

/* A failed lookup must leave the last error as it was if the call then succeeds. */
static int resolve(enum table table, const void *kernel, void **function, bool *is_library_kernel)
{
    if (table == TABLE_11)
        return RUNTIME(table, cudaGetFuncBySymbol, function, kernel);
    int earlier_error = RUNTIME(table, cudaPeekAtLastError, 0);
    int status = RUNTIME(table, cudaGetFuncBySymbol, function, kernel);
    if (status == STATUS_SUCCESS || !kernel || DRIVER(cuKernelGetFunction, function, kernel))
        return status;
    last_error_restore(table, earlier_error);
    *is_library_kernel = true;
    return STATUS_SUCCESS;
}

int bridge_function(enum table table, const void *kernel, void **function)
{
    return last_error_record(table, resolve(table, kernel, function, &(bool){false}));
}

bool bridge_is_library_kernel(const void *kernel)
{
    bool is_library_kernel = false;
    if (kernel)
        resolve(TABLE_12, kernel, &(void *){NULL}, &is_library_kernel);
    return is_library_kernel;
}

/* The twin takes the same N words, with the driver's function in place of the word `kernel`. */
#define OF_FUNCTION(name, table, count, kernel, twin)                                              \
    int name(WORDS_##count(word))                                                                  \
    {                                                                                              \
        void *function;                                                                            \
        int status = bridge_function(table, (const void *)(kernel), &function);                    \
        if (status)                                                                                \
            return status;                                                                         \
        (kernel) = (word)function;                                                                 \
        return TWIN(table, twin, WORDS_##count());                                                 \
    }

OF_FUNCTION(bridge_cudaFuncGetName, TABLE_12, 2, b, cuFuncGetName)
OF_FUNCTION(bridge_cudaFuncGetParamInfo, TABLE_12, 4, a, cuFuncGetParamInfo)
OF_FUNCTION(bridge_cudaFuncGetParamCount, TABLE_13, 2, a, cuFuncGetParamCount)
KERNEL_CONSUMER(cudaFuncGetName, 2, b, bridge_cudaFuncGetName)
KERNEL_CONSUMER(cudaFuncGetParamInfo, 4, a, bridge_cudaFuncGetParamInfo)

#define SAME_IN_DRIVER(name, count, kernel)                                                        \
    static OF_FUNCTION(handle_##name, TABLE_12, count, kernel, cu##name)                           \
    KERNEL_CONSUMER(cuda##name, count, kernel, handle_##name)

SAME_IN_DRIVER(FuncSetAttribute, 3, a)
SAME_IN_DRIVER(OccupancyAvailableDynamicSMemPerBlock, 4, b)
SAME_IN_DRIVER(OccupancyMaxActiveBlocksPerMultiprocessor, 4, b)
SAME_IN_DRIVER(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, 5, b)

static int get_attributes(struct function_attributes *attributes, const void *kernel)
{
    /* CUfunction_attribute values, in the order of the fields. */
    static const uint8_t fields[] = {1, 2, 3, 0, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14};
    enum { SIZES = sizeof attributes->bytes / sizeof *attributes->bytes };
    if (!attributes)
        return last_error_record(TABLE_12, STATUS_INVALID_VALUE);
    void *function;
    int status = bridge_function(TABLE_12, kernel, &function);
    for (size_t field = 0; field < sizeof fields && !status; field++) {
        int value = 0;
        status = TWIN(TABLE_12, cuFuncGetAttribute, &value, fields[field], function);
        if (field < SIZES)
            attributes->bytes[field] = value;
        else
            attributes->numbers[field - SIZES] = value;
    }
    return status;
}
KERNEL_CONSUMER(cudaFuncGetAttributes, 2, b, get_attributes)
