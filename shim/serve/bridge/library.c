/* The calls that hand out a cudaKernel_t. From then on, the calls that take one are wrapped. */
#include "dispatch/wrapping.h"
#include "serve/bridge/function.h"

static int handed_out(enum table table, int status)
{
    if (status == STATUS_SUCCESS)
        wrapping_start(table, WRAP_KERNEL);
    return status;
}

int bridge_cudaLibraryGetKernel(enum table table, void **kernel, void *library, const char *name)
{
    return handed_out(table, CONTEXTLESS(table, DRIVER(cuLibraryGetKernel, kernel, library, name)));
}

int bridge_cudaLibraryEnumerateKernels(enum table table, void **kernels, unsigned count,
                                       void *library)
{
    return handed_out(
        table, CONTEXTLESS(table, DRIVER(cuLibraryEnumerateKernels, kernels, count, library)));
}

/* Before 12.8, the runtime's handle for one of the program's own kernels is its host address. */
int bridge_cudaGetKernel(enum table table, const void **kernel, const void *host_address)
{
    if (!kernel)
        return last_error_record(table, STATUS_INVALID_VALUE);
    int status = bridge_function(table, host_address, &(void *){NULL});
    if (status == STATUS_SUCCESS)
        *kernel = host_address;
    return status;
}

/* A host address leads only to the function on the current device. */
int bridge_cudaKernelSetAttributeForDevice(enum table table, void *kernel, int attribute, int value,
                                           int device)
{
    if (!kernel || bridge_is_library_kernel(table, kernel))
        return CONTEXTLESS(table, DRIVER(cuKernelSetAttribute, attribute, value, kernel, device));
    int current = 0;
    int status = IN_CONTEXT(table, DRIVER(cuDeviceGet, &current, device));
    if (status || (status = IN_CONTEXT(table, DRIVER(cuCtxGetDevice, &current))))
        return status;
    return current == device ? RUNTIME(table, cudaFuncSetAttribute, kernel, attribute, value)
                             : last_error_record(table, STATUS_NOT_SUPPORTED);
}
