/* A node of any type, in the runtime's terms. Only kernels and copies differ from the driver's. */
#include "serve/bridge/format.h"
#include "serve/bridge/graph_node.h"

#include <string.h>

/* NULL for a kernel that the program loaded by itself, as with cudaLibraryLoadData. */
static void *host_address_of(enum table table, void *node, const struct kernel_node *in_driver)
{
    struct kernel_node found = {0};
    int unread = FUNCTION(table, cudaPeekAtLastError)();
    if (RUNTIME(table, cudaGraphKernelNodeGetParams, node, &found)) {
        last_error_restore(table, unread);
        return NULL;
    }
    bool is_handle =
        found.function == in_driver->function || found.function == in_driver->library_kernel;
    return is_handle ? NULL : found.function;
}

/* A function from cuModuleLoad has no kernel. */
static void describe_kernel(enum table table, void *node, struct node_parameters *parameters)
{
    struct kernel_node stored = parameters->kernel;
    void *address = host_address_of(table, node, &stored), *kernel = stored.library_kernel;
    bridge_kernel_node(&parameters->kernel, &stored,
                       address  ? address
                       : kernel ? kernel
                                : stored.function);
    parameters->runtime_kernel.context = stored.context;
    parameters->runtime_kernel.kind_of_handle = address  ? HANDLE_HOST_ADDRESS
                                                : kernel ? HANDLE_KERNEL
                                                         : HANDLE_FUNCTION;
}

/* The runtime's form is the shorter, and the bytes after it must be 0 when it is passed back. */
static int describe_copy(enum table table, void *node, struct node_parameters *parameters)
{
    struct driver_copy stored = parameters->copy.driver;
    memset(&parameters->copy.driver, 0, sizeof stored);
    const struct format *later =
        format_of_copy(table, (void *)stored.source.array, (void *)stored.destination.array);
    if (!later)
        return RUNTIME(table, cudaGraphMemcpyNodeGetParams, node, &parameters->copy.runtime);
    parameters->copy.runtime = format_copy_for_runtime(&stored, later);
    return STATUS_SUCCESS;
}

int bridge_cudaGraphNodeGetParams(enum table table, void *node, struct node_parameters *parameters)
{
    if (!parameters)
        return last_error_record(table, STATUS_INVALID_VALUE);
    struct node_parameters found = {0};
    int status = IN_CONTEXT(table, DRIVER(cuGraphNodeGetParams, node, &found));
    if (status)
        return status;
    if (!bridge_knows_node(table, found.type))
        status = STATUS_INVALID_VALUE;
    else if (found.type == NODE_KERNEL)
        describe_kernel(table, node, &found);
    else if (found.type == NODE_COPY)
        status = describe_copy(table, node, &found);
    if (!status)
        *parameters = found;
    return last_error_record(table, status);
}
