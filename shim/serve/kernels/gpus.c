#include "serve/kernels/gpus.h"

#include "dispatch/call.h"
#include "find/library.h"

#include <stdlib.h>

enum { ATTRIBUTE_MAJOR = 75, ATTRIBUTE_MINOR = 76 };

/* The first variable overrides the second, also to turn compiling back on. */
bool jit_is_disabled(void)
{
    const char *value = getenv("CUDA_DISABLE_PTX_JIT");
    value = value && *value ? value : getenv("CUDA_DISABLE_JIT");
    return value && *value == '1';
}

static struct gpus no_gpus(void)
{
    const char *forced = getenv("CUDA_FORCE_PTX_JIT");
    return (struct gpus){.driver = library_version(TABLE_DRIVER),
                         .only_ptx = forced && *forced == '1'};
}

static void add_device(struct gpus *gpus, int device)
{
    int major = 0, minor = 0;
    if (DRIVER(cuDeviceGetAttribute, &major, ATTRIBUTE_MAJOR, device) ||
        DRIVER(cuDeviceGetAttribute, &minor, ATTRIBUTE_MINOR, device))
        return;
    for (int at = 0; at < gpus->count; at++)
        if (gpus->architectures[at] == major * 10 + minor)
            return;
    if (gpus->count < MAX_ARCHITECTURES)
        gpus->architectures[gpus->count++] = major * 10 + minor;
}

struct gpus gpus_of_context(void)
{
    struct gpus gpus = no_gpus();
    int device = 0;
    if (DRIVER(cuCtxGetDevice, &device) == STATUS_SUCCESS)
        add_device(&gpus, device);
    return gpus;
}

struct gpus gpus_visible(void)
{
    struct gpus gpus = no_gpus();
    int count = 0, device = 0;
    DRIVER(cuDeviceGetCount, &count);
    for (int ordinal = 0; ordinal < count; ordinal++)
        if (DRIVER(cuDeviceGet, &device, ordinal) == STATUS_SUCCESS)
            add_device(&gpus, device);
    return gpus;
}

struct gpus gpus_of_runtime(void)
{
    return DRIVER(cuInit, 0) == STATUS_SUCCESS ? gpus_visible() : no_gpus();
}
