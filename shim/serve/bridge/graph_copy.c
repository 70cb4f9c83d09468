/* One-dimensional and symbol copy nodes, as the three-dimensional ones that the runtime has. */
#include "serve/bridge/bridge.h"

enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, DEVICE_TO_DEVICE = 3, INFERRED = 4 };

static int linear(struct runtime_copy *copy, const void *to, const void *from, size_t count,
                  int kind)
{
    *copy = (struct runtime_copy){
        .source.pointer = from, .destination.pointer = to, .extent = {count, 1, 1}, .kind = kind};
    return STATUS_SUCCESS;
}

/* Replaces a symbol by the address of `count` bytes in it. */
static int locate(const void **symbol, size_t count, size_t offset, int kind, int kind_with_host)
{
    char *address = NULL;
    size_t size = 0;
    int status = RUNTIME(TABLE_11, cudaGetSymbolAddress, &address, *symbol);
    if (!status)
        status = RUNTIME(TABLE_11, cudaGetSymbolSize, &size, *symbol);
    if (status)
        return status;
    if (offset > size || count > size - offset)
        return STATUS_INVALID_VALUE;
    *symbol = address + offset;
    bool fits = kind == kind_with_host || kind == DEVICE_TO_DEVICE || kind == INFERRED;
    return fits ? STATUS_SUCCESS : STATUS_INVALID_DIRECTION;
}

static int to_symbol(struct runtime_copy *copy, const void *to, const void *from, size_t count,
                     size_t offset, int kind)
{
    int status = locate(&to, count, offset, kind, HOST_TO_DEVICE);
    return status ? status : linear(copy, to, from, count, kind);
}

static int from_symbol(struct runtime_copy *copy, const void *to, const void *from, size_t count,
                       size_t offset, int kind)
{
    int status = locate(&from, count, offset, kind, DEVICE_TO_HOST);
    return status ? status : linear(copy, to, from, count, kind);
}

/* Each form takes the first N words of the runtime's call, and then describes the copy. */
#define FORM(name, words, suffix, description, ...)                                                \
    int bridge_##name##suffix(WORDS_##words(word), const void *to, const void *from, size_t count, \
                              __VA_ARGS__)                                                         \
    {                                                                                              \
        struct runtime_copy copy;                                                                  \
        int status = description;                                                                  \
        return status ? last_error_record(TABLE_11, status)                                        \
                      : RUNTIME(TABLE_11, name, WORDS_##words(), &copy);                           \
    }

#define FORMS(name, words)                                                                         \
    FORM(name, words, 1D, linear(&copy, to, from, count, kind), int kind)                          \
    FORM(name, words, ToSymbol, to_symbol(&copy, to, from, count, offset, kind), size_t offset,    \
         int kind)                                                                                 \
    FORM(name, words, FromSymbol, from_symbol(&copy, to, from, count, offset, kind),               \
         size_t offset, int kind)

FORMS(cudaGraphAddMemcpyNode, 4)
FORMS(cudaGraphMemcpyNodeSetParams, 1)
FORMS(cudaGraphExecMemcpyNodeSetParams, 2)
