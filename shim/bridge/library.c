/* The calls that hand out a cudaKernel_t. From then on, the calls that take one are wrapped. */
#include "bridge.h"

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

/* nvcc's launch code has had this call since 12.0, under a private name. */
int bridge_cudaGetKernel(void **kernel, const void *host_address)
{
    int status = kernel ? RUNTIME(TABLE_12, __cudaGetKernel, kernel, host_address)
                        : STATUS_INVALID_VALUE;
    return handed_out(last_error_record(TABLE_12, status));
}

int bridge_cudaKernelSetAttributeForDevice(void *kernel, int attribute, int value, int device)
{
    return TWIN(TABLE_12, cuKernelSetAttribute, attribute, value, kernel, device);
}
