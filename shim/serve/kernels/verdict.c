#include "serve/kernels/verdict.h"

#include "dispatch/call.h"
#include "serve/capture.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { FIRST_WITH_LIBRARIES = 12000, FIRST_WITH_KERNEL_COUNT = 12040, ARCHITECTURES = 256 };

/* For each GPU, a bit for each minor whose machine code it has taken: bit 0 for sm_80 on sm_86. */
static atomic_ushort taken_minors[ARCHITECTURES];

bool is_refusal(int status)
{
    switch (status) {
    case STATUS_INVALID_IMAGE:
    case STATUS_NO_CODE:
    case STATUS_INVALID_PTX:
    case STATUS_NO_PTX_COMPILER:
    case STATUS_NEWER_PTX:
    case STATUS_INVALID_SOURCE:
    case STATUS_UNKNOWN: /* how the driver's linker fails */
        return true;
    default:
        return false;
    }
}

/* To ask for a kernel that is not there always works, but compute-sanitizer counts the failure as
 * an error of the program's. From 12.4 the kernels can be counted, and a refused library has none.
 */
int deferred_refusal(void *library)
{
    unsigned kernels = 0;
    void *context = NULL;
    bool is_counted = DRIVER(cuLibraryGetKernelCount, &kernels, library) == STATUS_SUCCESS;
    if (kernels)
        return STATUS_SUCCESS;
    /* A sound library may have only variables. */
    if (is_counted)
        DRIVER(cuCtxGetCurrent, &context);
    int status = context ? DRIVER(cuLibraryGetModule, &(void *){NULL}, library)
                         : DRIVER(cuLibraryGetKernel, &(void *){NULL}, library, "no such kernel");
    return is_refusal(status) ? status : STATUS_SUCCESS;
}

int judge_as_library(const void *image)
{
    void *library = NULL;
    int status = DRIVER(cuLibraryLoadData, &library, image, NULL, NULL, 0, NULL, NULL, 0);
    if (status)
        return status;
    status = deferred_refusal(library);
    int mode = relax_capture();
    DRIVER(cuLibraryUnload, library);
    restore_capture(mode);
    return status;
}

void ask_for_complaint(const void *image, char complaint[MAX_COMPLAINT])
{
    enum { ERROR_LOG = 5, ERROR_LOG_SIZE, LOG_SIZE = 1024 };
    char *log = calloc(1, LOG_SIZE + 1);
    if (!log)
        return;
    int options[] = {ERROR_LOG, ERROR_LOG_SIZE}, mode = relax_capture();
    void *values[] = {log, (void *)LOG_SIZE}, *loaded = NULL;
    int status = DRIVER(cuLibraryLoadData, &loaded, image, options, values, 2, NULL, NULL, 0);
    if (status == STATUS_SUCCESS) {
        deferred_refusal(loaded);
        DRIVER(cuLibraryUnload, loaded);
    } else if (status == STATUS_NOT_SUPPORTED &&
               !DRIVER(cuModuleLoadDataEx, &loaded, image, 2, options, values)) {
        DRIVER(cuModuleUnload, loaded);
    }
    restore_capture(mode);
    if (*log)
        word_complaint(complaint, "the driver", log, 0);
    free(log);
}

bool image_rests_on_machine_code(const struct image *image, const struct gpus *gpus)
{
    struct gpus without = *gpus;
    without.only_ptx = true;
    return image->form != IMAGE_BARE && !gpus->only_ptx &&
           image_diagnose(image, &without).fit == FIT_NEWER_PTX &&
           !image_diagnose(image, gpus).gpu_without_code;
}

static unsigned minor_bit(const struct image *image, const struct gpus *gpus, int gpu)
{
    struct code code;
    bool is_cubin = image_choose(image, gpus, gpu, &code) == FIT_USABLE && code.kind == CODE_CUBIN;
    return is_cubin ? 1U << code.architecture.number % 10 : 0;
}

bool machine_code_is_in_doubt(const struct image *image, const struct gpus *gpus)
{
    bool may_force_ptx = getenv("CUDA_FORCE_JIT");
    for (int at = 0; at < gpus->count; at++) {
        int gpu = gpus->architectures[at];
        unsigned unknown = minor_bit(image, gpus, gpu) & ~taken_minors[gpu % ARCHITECTURES];
        /* Only a likely refusal is worth a question that fails, as it does before 12.4. */
        bool is_likely = gpu_is_tegra(gpu) || may_force_ptx;
        bool is_own = unknown == 1U << gpu % 10 && !may_force_ptx;
        if (unknown && !is_own &&
            gpus->driver >= (is_likely ? FIRST_WITH_LIBRARIES : FIRST_WITH_KERNEL_COUNT))
            return image_rests_on_machine_code(image, gpus);
    }
    return false;
}

/* A refusal is not remembered, since it may be of this one image. */
bool driver_refuses_machine_code(const void *bytes, const struct image *image,
                                 const struct gpus *gpus)
{
    int status = judge_as_library(bytes);
    for (int at = 0; at < gpus->count && status == STATUS_SUCCESS; at++)
        taken_minors[gpus->architectures[at] % ARCHITECTURES] |=
            minor_bit(image, gpus, gpus->architectures[at]);
    return status == STATUS_NEWER_PTX || status == STATUS_NO_CODE;
}
