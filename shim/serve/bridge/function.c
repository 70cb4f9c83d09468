#include "serve/bridge/function.h"

/* A failed lookup must leave the last error as it was if the call then succeeds. */
static int resolve(enum table table, const void *kernel, void **function, bool *is_library_kernel)
{
    if (table == TABLE_11)
        return RUNTIME(table, cudaGetFuncBySymbol, function, kernel);
    int earlier_error = FUNCTION(table, cudaPeekAtLastError)();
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

bool bridge_is_library_kernel(enum table table, const void *kernel)
{
    bool is_library_kernel = false;
    if (kernel)
        resolve(table, kernel, &(void *){NULL}, &is_library_kernel);
    return is_library_kernel;
}

int bridge_cudaFuncGetName(enum table table, const char **name, const void *kernel)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status : IN_CONTEXT(table, DRIVER(cuFuncGetName, name, function));
}

int bridge_cudaFuncGetParamInfo(enum table table, const void *kernel, size_t index, size_t *offset,
                                size_t *size)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status
                  : IN_CONTEXT(table, DRIVER(cuFuncGetParamInfo, function, index, offset, size));
}

int bridge_cudaFuncGetParamCount(enum table table, const void *kernel, size_t *count)
{
    void *function;
    int status = bridge_function(table, kernel, &function);
    return status ? status : IN_CONTEXT(table, DRIVER(cuFuncGetParamCount, function, count));
}
