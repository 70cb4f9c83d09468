/* Copy nodes with an array of a later format. */
#include "serve/bridge/format.h"
#include "serve/newer/newer.h"

struct translation {
    struct driver_copy copy;
    void *context;
};

/* Whether the runtime refused the copy for a format that the driver has. */
static bool translate(enum table table, int status, int unread, const struct runtime_copy *copy,
                      struct translation *to)
{
    if (status != STATUS_INVALID_CHANNEL_FORMAT)
        return false;
    const struct format *format =
        format_of_copy(table, copy->source.array, copy->destination.array);
    to->copy = format_copy_for_driver(copy, format);
    return format && DRIVER(cuCtxGetCurrent, &to->context) == STATUS_SUCCESS &&
           refused_format(table, status, unread);
}

int wrap_cudaGraphAddMemcpyNode(enum table table, void **node, void *graph, void *const *after,
                                size_t count, const struct runtime_copy *copy)
{
    struct translation own;
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphAddMemcpyNode, node, graph, after, count, copy);
    if (!translate(table, status, unread, copy, &own))
        return status;
    return last_error_record(
        table, DRIVER(cuGraphAddMemcpyNode, node, graph, after, count, &own.copy, own.context));
}

int wrap_cudaGraphMemcpyNodeSetParams(enum table table, void *node, const struct runtime_copy *copy)
{
    struct translation own;
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphMemcpyNodeSetParams, node, copy);
    if (!translate(table, status, unread, copy, &own))
        return status;
    return last_error_record(table, DRIVER(cuGraphMemcpyNodeSetParams, node, &own.copy));
}

int wrap_cudaGraphExecMemcpyNodeSetParams(enum table table, void *executable, void *node,
                                          const struct runtime_copy *copy)
{
    struct translation own;
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphExecMemcpyNodeSetParams, executable, node, copy);
    if (!translate(table, status, unread, copy, &own))
        return status;
    return last_error_record(
        table, DRIVER(cuGraphExecMemcpyNodeSetParams, executable, node, &own.copy, own.context));
}

static int get_from_driver(enum table table, void *node, struct runtime_copy *copy)
{
    struct driver_copy stored = {0};
    int status = DRIVER(cuGraphMemcpyNodeGetParams, node, &stored);
    const struct format *format =
        format_of_copy(table, (void *)stored.source.array, (void *)stored.destination.array);
    if (status || !format)
        return status ? status : STATUS_INVALID_CHANNEL_FORMAT;
    *copy = format_copy_for_runtime(&stored, format);
    return STATUS_SUCCESS;
}

int wrap_cudaGraphMemcpyNodeGetParams(enum table table, void *node, struct runtime_copy *copy)
{
    int unread = unread_error(table);
    int status = FORWARD(table, cudaGraphMemcpyNodeGetParams, node, copy);
    if (!refused_format(table, status, unread))
        return status;
    return last_error_record(table, get_from_driver(table, node, copy));
}
