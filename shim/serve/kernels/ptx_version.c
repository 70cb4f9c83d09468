#include "serve/kernels/ptx_version.h"

#include "base/config.h"
#include "dispatch/bind.h"
#include "dispatch/implementations.h"
#include "image/ptx_retarget.h"
#include "serve/capture.h"

enum { ATTRIBUTE_PTX_VERSION = 5 };

bool retarget_needs_wrapper(enum table table, enum function function)
{
    (void)table;
    (void)function;
    return config_retargets();
}

/* To be asked for a variable, the driver may have to load the module's data. */
void restore_ptx_version(void *function, int *version)
{
    void *module = NULL;
    size_t original = 0;
    int mode = relax_capture();
    if (DRIVER(cuFuncGetModule, &module, function) == STATUS_SUCCESS &&
        DRIVER(cuModuleGetGlobal_v2, NULL, &original, module, RETARGET_MARK) == STATUS_SUCCESS &&
        original)
        *version = (int)original;
    restore_capture(mode);
}

int wrap_cuFuncGetAttribute(int *value, int attribute, void *function)
{
    int status = FORWARD(TABLE_DRIVER, cuFuncGetAttribute, value, attribute, function);
    if (status == STATUS_SUCCESS && attribute == ATTRIBUTE_PTX_VERSION)
        restore_ptx_version(function, value);
    return status;
}

static int restore_for_kernel(void *kernel, int *version)
{
    void *function = NULL;
    int status = DRIVER(cuKernelGetFunction, &function, kernel);
    if (status == STATUS_SUCCESS)
        restore_ptx_version(function, version);
    return status;
}

/* A kernel belongs to no context, but its module can be read only in one of that device's. */
int wrap_cuKernelGetAttribute(int *value, int attribute, void *kernel, int device)
{
    int status = FORWARD(TABLE_DRIVER, cuKernelGetAttribute, value, attribute, kernel, device);
    if (status || attribute != ATTRIBUTE_PTX_VERSION)
        return status;
    int current = 0;
    if (DRIVER(cuCtxGetDevice, &current) == STATUS_SUCCESS && current == device)
        return restore_for_kernel(kernel, value);

    void *context = NULL;
    if ((status = DRIVER(cuDevicePrimaryCtxRetain, &context, device)))
        return status;
    if (!(status = DRIVER(cuCtxPushCurrent_v2, context))) {
        status = restore_for_kernel(kernel, value);
        DRIVER(cuCtxPopCurrent_v2, &context);
    }
    DRIVER(cuDevicePrimaryCtxRelease_v2, device);
    return status;
}
