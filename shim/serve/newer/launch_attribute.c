/* Launch attributes on a kernel node or a stream. Both APIs number them and lay them out alike.
 * A runtime of 11.x passes on any number that it does not know, with a value that it never set. */
#include "serve/newer/newer.h"

enum {
    COOPERATIVE = 2,
    SYNCHRONISATION_POLICY = 3,
    CLUSTER_SIZE = 4,
    CLUSTER_POLICY = 5,
    PRIORITY = 8,
    PREFERRED_CLUSTER_SIZE = 11,
    DEVICE_UPDATABLE = 13,
    CARVEOUT = 14,
    PORTABLE_CLUSTER_MODE = 17,
    SHARED_MEMORY_MODE = 18,
};

/* In 11, where the priority is the last. */
static bool came_after(int id, int last_known)
{
    return id > last_known && id <= PRIORITY;
}

static bool is_newer_for_node(enum table table, int id)
{
    if (table == TABLE_11)
        return id == CLUSTER_SIZE || id == CLUSTER_POLICY || id == PRIORITY;
    if (table == TABLE_12)
        return id == DEVICE_UPDATABLE || id == CARVEOUT;
    return id == PREFERRED_CLUSTER_SIZE || id == PORTABLE_CLUSTER_MODE || id == SHARED_MEMORY_MODE;
}

int wrap_cudaGraphKernelNodeSetAttribute(enum table table, void *node, int id, const void *value)
{
    if (is_newer_for_node(table, id))
        return IN_CONTEXT(table, DRIVER(cuGraphKernelNodeSetAttribute, node, id, value));
    if (table == TABLE_11 && came_after(id, COOPERATIVE))
        return last_error_record(table, STATUS_INVALID_VALUE);
    return FORWARD(table, cudaGraphKernelNodeSetAttribute, node, id, value);
}

int wrap_cudaGraphKernelNodeGetAttribute(enum table table, void *node, int id, void *value)
{
    if (is_newer_for_node(table, id))
        return IN_CONTEXT(table, DRIVER(cuGraphKernelNodeGetAttribute, node, id, value));
    if (table == TABLE_11 && came_after(id, COOPERATIVE))
        return last_error_record(table, STATUS_INVALID_VALUE);
    return FORWARD(table, cudaGraphKernelNodeGetAttribute, node, id, value);
}

/* 11.8 gave streams the numbers of all launch attributes, and refuses the later ones. */
int wrap_cudaStreamSetAttribute(enum table table, void *stream, int id, const void *value)
{
    return came_after(id, SYNCHRONISATION_POLICY)
               ? last_error_record(table, STATUS_INVALID_VALUE)
               : FORWARD(table, cudaStreamSetAttribute, stream, id, value);
}

int wrap_cudaStreamSetAttribute_ptsz(enum table table, void *stream, int id, const void *value)
{
    return came_after(id, SYNCHRONISATION_POLICY)
               ? last_error_record(table, STATUS_INVALID_VALUE)
               : FORWARD(table, cudaStreamSetAttribute_ptsz, stream, id, value);
}

int wrap_cudaStreamGetAttribute(enum table table, void *stream, int id, void *value)
{
    return came_after(id, SYNCHRONISATION_POLICY)
               ? last_error_record(table, STATUS_INVALID_VALUE)
               : FORWARD(table, cudaStreamGetAttribute, stream, id, value);
}

int wrap_cudaStreamGetAttribute_ptsz(enum table table, void *stream, int id, void *value)
{
    return came_after(id, SYNCHRONISATION_POLICY)
               ? last_error_record(table, STATUS_INVALID_VALUE)
               : FORWARD(table, cudaStreamGetAttribute_ptsz, stream, id, value);
}
