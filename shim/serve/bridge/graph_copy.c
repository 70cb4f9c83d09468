/* One-dimensional and symbol copy nodes, as the three-dimensional ones that the runtime has. */
#include "serve/bridge/bridge.h"

enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, DEVICE_TO_DEVICE = 3, INFERRED = 4 };

static struct runtime_copy linear(const void *to, const void *from, size_t size, int kind)
{
    return (struct runtime_copy){
        .source.pointer = from, .destination.pointer = to, .extent = {size, 1, 1}, .kind = kind};
}

/* Replaces a symbol by the address of `count` bytes in it. A failure becomes the last error. */
static int locate(enum table table, const void **symbol, size_t count, size_t offset, int kind,
                  int kind_with_host)
{
    void *address = NULL;
    size_t size = 0;
    int status = RUNTIME(table, cudaGetSymbolAddress, &address, *symbol);
    if (!status)
        status = RUNTIME(table, cudaGetSymbolSize, &size, *symbol);
    if (!status && (offset > size || count > size - offset))
        status = STATUS_INVALID_VALUE;
    if (status)
        return last_error_record(table, status);
    *symbol = (char *)address + offset;
    bool fits = kind == kind_with_host || kind == DEVICE_TO_DEVICE || kind == INFERRED;
    return fits ? STATUS_SUCCESS : last_error_record(table, STATUS_INVALID_DIRECTION);
}

int bridge_cudaGraphAddMemcpyNode1D(enum table table, void **node, void *graph, void *const *after,
                                    size_t count, void *to, const void *from, size_t size, int kind)
{
    struct runtime_copy copy = linear(to, from, size, kind);
    return RUNTIME(table, cudaGraphAddMemcpyNode, node, graph, after, count, &copy);
}

int bridge_cudaGraphAddMemcpyNodeToSymbol(enum table table, void **node, void *graph,
                                          void *const *after, size_t count, const void *symbol,
                                          const void *from, size_t size, size_t offset, int kind)
{
    int status = locate(table, &symbol, size, offset, kind, HOST_TO_DEVICE);
    return status ? status
                  : bridge_cudaGraphAddMemcpyNode1D(table, node, graph, after, count,
                                                    (void *)symbol, from, size, kind);
}

int bridge_cudaGraphAddMemcpyNodeFromSymbol(enum table table, void **node, void *graph,
                                            void *const *after, size_t count, void *to,
                                            const void *symbol, size_t size, size_t offset,
                                            int kind)
{
    int status = locate(table, &symbol, size, offset, kind, DEVICE_TO_HOST);
    return status ? status
                  : bridge_cudaGraphAddMemcpyNode1D(table, node, graph, after, count, to, symbol,
                                                    size, kind);
}

int bridge_cudaGraphMemcpyNodeSetParams1D(enum table table, void *node, void *to, const void *from,
                                          size_t size, int kind)
{
    struct runtime_copy copy = linear(to, from, size, kind);
    return RUNTIME(table, cudaGraphMemcpyNodeSetParams, node, &copy);
}

int bridge_cudaGraphMemcpyNodeSetParamsToSymbol(enum table table, void *node, const void *symbol,
                                                const void *from, size_t size, size_t offset,
                                                int kind)
{
    int status = locate(table, &symbol, size, offset, kind, HOST_TO_DEVICE);
    return status ? status
                  : bridge_cudaGraphMemcpyNodeSetParams1D(table, node, (void *)symbol, from, size,
                                                          kind);
}

int bridge_cudaGraphMemcpyNodeSetParamsFromSymbol(enum table table, void *node, void *to,
                                                  const void *symbol, size_t size, size_t offset,
                                                  int kind)
{
    int status = locate(table, &symbol, size, offset, kind, DEVICE_TO_HOST);
    return status ? status
                  : bridge_cudaGraphMemcpyNodeSetParams1D(table, node, to, symbol, size, kind);
}

int bridge_cudaGraphExecMemcpyNodeSetParams1D(enum table table, void *executable, void *node,
                                              void *to, const void *from, size_t size, int kind)
{
    struct runtime_copy copy = linear(to, from, size, kind);
    return RUNTIME(table, cudaGraphExecMemcpyNodeSetParams, executable, node, &copy);
}

int bridge_cudaGraphExecMemcpyNodeSetParamsToSymbol(enum table table, void *executable, void *node,
                                                    const void *symbol, const void *from,
                                                    size_t size, size_t offset, int kind)
{
    int status = locate(table, &symbol, size, offset, kind, HOST_TO_DEVICE);
    return status ? status
                  : bridge_cudaGraphExecMemcpyNodeSetParams1D(table, executable, node,
                                                              (void *)symbol, from, size, kind);
}

int bridge_cudaGraphExecMemcpyNodeSetParamsFromSymbol(enum table table, void *executable,
                                                      void *node, void *to, const void *symbol,
                                                      size_t size, size_t offset, int kind)
{
    int status = locate(table, &symbol, size, offset, kind, DEVICE_TO_HOST);
    return status ? status
                  : bridge_cudaGraphExecMemcpyNodeSetParams1D(table, executable, node, to, symbol,
                                                              size, kind);
}
