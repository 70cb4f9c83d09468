#include "serve/bridge/function.h"

#include <stdatomic.h>

enum { MAX_THREADS = 0, CLUSTER_WIDTH = 11 };

/* Set if cudaGetKernel has had to give a function in place of a kernel. */
static atomic_bool functions_are_handles;

bool bridge_function_of_handle(enum table table, const void *handle, void **function)
{
    if (!handle || DRIVER(cuKernelGetFunction, function, handle) == STATUS_SUCCESS)
        return handle;
    *function = (void *)handle;
    return (table == TABLE_13 || functions_are_handles) &&
           DRIVER(cuFuncGetAttribute, &(int){0}, MAX_THREADS, *function) == STATUS_SUCCESS;
}

/* A failed lookup must leave the last error as it was if the call then succeeds. */
int bridge_function(enum table table, const void *kernel, void **function)
{
    if (table == TABLE_11)
        return RUNTIME(table, cudaGetFuncBySymbol, function, kernel);
    int earlier_error = FUNCTION(table, cudaPeekAtLastError)();
    int status = RUNTIME(table, cudaGetFuncBySymbol, function, kernel);
    if (status != STATUS_INVALID_FUNCTION || !bridge_function_of_handle(table, kernel, function))
        return status;
    last_error_restore(table, earlier_error);
    return STATUS_SUCCESS;
}

static unsigned attribute_or_one(void *function, int attribute)
{
    int value = 0;
    DRIVER(cuFuncGetAttribute, &value, attribute, function);
    return value ? value : 1;
}

/* No call leads from a function to its kernel, but a graph's node has both. The node never runs.
 * It needs arguments if the kernel has any, and must suit a required size of cluster or block. */
static void *kernel_of(void *function)
{
    enum { END, BUFFER, BUFFER_SIZE };
    void *some_arguments[] = {(void *)BUFFER, &(char){0}, (void *)BUFFER_SIZE, &(size_t){1},
                              (void *)END};
    struct dim3 grid = {attribute_or_one(function, CLUSTER_WIDTH),
                        attribute_or_one(function, CLUSTER_WIDTH + 1),
                        attribute_or_one(function, CLUSTER_WIDTH + 2)};
    struct kernel_node found = {0},
                       launch = {.function = function,
                                 .grid = grid,
                                 .extra = some_arguments,
                                 .block = {attribute_or_one(function, MAX_THREADS), 1, 1}};
    void *graph = NULL, *node = NULL;
    if (DRIVER(cuGraphCreate, &graph, 0))
        return NULL;
    int status = DRIVER(cuGraphAddKernelNode_v2, &node, graph, NULL, 0, &launch);
    launch.extra = NULL;
    if (!status || !DRIVER(cuGraphAddKernelNode_v2, &node, graph, NULL, 0, &launch))
        DRIVER(cuGraphKernelNodeGetParams_v2, node, &found);
    DRIVER(cuGraphDestroy, graph);
    return found.library_kernel;
}

/* Where the driver does not tell, the function is the next best: launches take it for a kernel. */
int bridge_cudaGetKernel(enum table table, const void **kernel, const void *host_address)
{
    void *function;
    if (!kernel)
        return last_error_record(table, STATUS_INVALID_VALUE);
    int status = RUNTIME(table, cudaGetFuncBySymbol, &function, host_address);
    if (!status && !(*kernel = kernel_of(function))) {
        functions_are_handles = true;
        *kernel = function;
    }
    return status;
}

int bridge_cudaKernelSetAttributeForDevice(enum table table, void *kernel, int attribute, int value,
                                           int device)
{
    return CONTEXTLESS(table, DRIVER(cuKernelSetAttribute, attribute, value, kernel, device));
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
