/* The calls that hand out a cudaKernel_t. From then on, the calls that take one are wrapped. */
#include "serve/bridge/bridge.h"

static int handed_out(int status)
{
    if (status == STATUS_SUCCESS)
        bind_wrap(TABLE_12, WRAP_KERNEL);
    return status;
}

int bridge_cudaLibraryGetKernel(void **kernel, void *library, const char *name)
{
    return handed_out(TWIN(TABLE_12, cuLibraryGetKernel, kernel, library, name));
}

int bridge_cudaLibraryEnumerateKernels(void **kernels, unsigned count, void *library)
{
    return handed_out(TWIN(TABLE_12, cuLibraryEnumerateKernels, kernels, count, library));
}

/* Before 12.8, the runtime's handle for one of the program's own kernels is its host address. */
int bridge_cudaGetKernel(const void **kernel, const void *host_address)
{
    if (!kernel)
        return last_error_record(TABLE_12, STATUS_INVALID_VALUE);
    int status = bridge_function(TABLE_12, host_address, &(void *){NULL});
    if (status == STATUS_SUCCESS)
        *kernel = host_address;
    return status;
}

/* A host address leads only to the function on the current device. */
int bridge_cudaKernelSetAttributeForDevice(void *kernel, int attribute, int value, int device)
{
    if (!kernel || bridge_is_library_kernel(kernel))
        return TWIN(TABLE_12, cuKernelSetAttribute, attribute, value, kernel, device);
    int current = 0;
    int status = TWIN(TABLE_12, cuDeviceGet, &current, device);
    if (status || (status = TWIN(TABLE_12, cuCtxGetDevice, &current)))
        return status;
    return current == device ? RUNTIME(TABLE_12, cudaFuncSetAttribute, kernel, attribute, value)
                             : last_error_record(TABLE_12, STATUS_NOT_SUPPORTED);
}
