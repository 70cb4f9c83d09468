/* cuLibraryLoad*, and their twins in the runtime. Runtimes from 12.0 load all kernels this way. */
#include "serve/kernels/libraries.h"

#include "base/config.h"
#include "base/index.h"
#include "base/mapped_file.h"
#include "dispatch/bind.h"
#include "dispatch/call.h"
#include "dispatch/last_error.h"
#include "dispatch/route.h"
#include "find/definitions.h"
#include "find/library.h"
#include "serve/capture.h"
#include "serve/kernels/lock.h"

#include <stdlib.h>

/* What lasts as long as a library: the driver may keep a pointer to the image that it was given. */
struct kept_library {
    struct index_entry by_handle;
    void *image;
    struct missing_code missing;
};

static struct index kept_libraries;

struct library_call {
    void **library;
    int *options;
    void **values;
    unsigned count;
};

/* A lookup does not give the shim's function where a preloaded tool defines it too. */
bool runtimes_load_through_shim(void)
{
    return (library_has_front() || loaded_runtimes_call_own_dlsym()) &&
           !loaded_interposer(F_cuLibraryLoadData);
}

bool images_needs_wrapper(enum table table, enum function function)
{
    return config_fallback() != FALLBACK_STUB &&
           (table == TABLE_DRIVER || route_of(table, function) == CUDASHIM_ROUTE_BRIDGED ||
            !runtimes_load_through_shim());
}

static int load_library(struct repair *repair, struct buffer candidate)
{
    const struct library_call *call = repair->context;
    struct jit_options *jit = &repair->options;
    int status =
        FORWARD(TABLE_DRIVER, cuLibraryLoadData, call->library, candidate.bytes, jit->names,
                jit->values, jit->count, call->options, call->values, call->count);
    if (status)
        return status;
    status = deferred_refusal(*call->library);
    /* Among several GPUs, one with no code does not keep the others from running. */
    if (status == STATUS_NO_CODE && repair->diagnosis.gpu_without_code)
        return STATUS_SUCCESS;
    if (status) {
        /* A runtime loads an image at its first launch, which may be in a capture. */
        int mode = relax_capture();
        FORWARD(TABLE_DRIVER, cuLibraryUnload, *call->library);
        restore_capture(mode);
    }
    return status;
}

static bool repair_library(struct repair *repair, struct library_call *call, const void *image,
                           size_t size, struct gpus (*find_gpus)(void))
{
    repair->load = load_library;
    repair->context = call;
    if (repair_is_needed(repair, image, size, find_gpus))
        return repair_image(repair);
    /* A refusal would come only at the first use, when the program holds the library's handle. */
    return repair->diagnosis.fit == FIT_USABLE &&
           machine_code_is_in_doubt(&repair->image, &repair->gpus) &&
           driver_refuses_machine_code(image, &repair->image, &repair->gpus) &&
           repair_turns_to_ptx(repair) && repair_image(repair);
}

/* Follows every load, repaired or not. With no memory for a record, the image is never freed. */
static int remember(const struct repair *repair, void **library, int status)
{
    int gpu = repair->diagnosis.gpu_without_code;
    struct kept_library *kept =
        !status && (repair->result.bytes || gpu) ? malloc(sizeof *kept) : NULL;
    if (kept) {
        *kept = (struct kept_library){.image = repair->result.bytes};
        if (gpu)
            kept->missing = missing_code_of(&repair->image, repair->origin.address, gpu);
        locked_add(&kept_libraries, &kept->by_handle, *library);
    }
    return repair_explain_status(repair, status);
}

/* A program that loads by itself, from a file or through the runtime, means to use the image. */
static int remember_and_explain(const struct repair *repair, void **library, int status)
{
    repair_explain_status(repair, status ? status : STATUS_NO_CODE);
    return remember(repair, library, status);
}

int wrap_cuLibraryLoadData(void **library, const void *image, int *jit_options, void **jit_values,
                           unsigned jit_count, int *options, void **values, unsigned count)
{
    struct repair repair = {0};
    struct library_call call = {library, options, values, count};
    if (jit_options_take(&repair.options, jit_count, jit_options, jit_values) &&
        repair_library(&repair, &call, image, SIZE_UNKNOWN, gpus_visible))
        return remember(&repair, library, repair.status);
    return remember(&repair, library,
                    FORWARD(TABLE_DRIVER, cuLibraryLoadData, library, image, jit_options,
                            jit_values, jit_count, options, values, count));
}

int wrap_cuLibraryLoadFromFile(void **library, const char *path, int *jit_options,
                               void **jit_values, unsigned jit_count, int *options, void **values,
                               unsigned count)
{
    struct repair repair = {.origin.path = path};
    struct library_call call = {library, options, values, count};
    struct mapped_file file;
    file_map(&file, path);
    if (!jit_options_take(&repair.options, jit_count, jit_options, jit_values) ||
        !repair_library(&repair, &call, file.bytes, file.size, gpus_visible))
        repair.status = FORWARD(TABLE_DRIVER, cuLibraryLoadFromFile, library, path, jit_options,
                                jit_values, jit_count, options, values, count);
    remember_and_explain(&repair, library, repair.status);
    file_unmap(file);
    return repair.status;
}

/* A cudaLibrary_t is a CUlibrary, so a repaired image goes straight to the driver. */
int wrap_cudaLibraryLoadData(enum table table, void **library, const void *image, int *jit_options,
                             void **jit_values, unsigned jit_count, int *options, void **values,
                             unsigned count)
{
    struct repair repair = {0};
    struct library_call call = {library, options, values, count};
    if (jit_options_take(&repair.options, jit_count, jit_options, jit_values) &&
        repair_library(&repair, &call, image, SIZE_UNKNOWN, gpus_of_runtime))
        last_error_record(table, repair.status);
    else
        repair.status = FORWARD(table, cudaLibraryLoadData, library, image, jit_options, jit_values,
                                jit_count, options, values, count);
    return remember_and_explain(&repair, library, repair.status);
}

int wrap_cudaLibraryLoadFromFile(enum table table, void **library, const char *path,
                                 int *jit_options, void **jit_values, unsigned jit_count,
                                 int *options, void **values, unsigned count)
{
    struct repair repair = {.origin.path = path};
    struct library_call call = {library, options, values, count};
    struct mapped_file file;
    file_map(&file, path);
    if (jit_options_take(&repair.options, jit_count, jit_options, jit_values) &&
        repair_library(&repair, &call, file.bytes, file.size, gpus_of_runtime))
        last_error_record(table, repair.status);
    else
        repair.status = FORWARD(table, cudaLibraryLoadFromFile, library, path, jit_options,
                                jit_values, jit_count, options, values, count);
    remember_and_explain(&repair, library, repair.status);
    file_unmap(file);
    return repair.status;
}

/* The record is taken before the library goes: another thread may get the same handle at once. */
static int forget(struct kept_library *kept, void *library, int status)
{
    if (kept && status != STATUS_SUCCESS) {
        locked_add(&kept_libraries, &kept->by_handle, library);
    } else if (kept) {
        free(kept->image);
        free(kept);
    }
    return status;
}

int wrap_cuLibraryUnload(void *library)
{
    struct kept_library *kept = locked_take(&kept_libraries, library);
    return forget(kept, library, FORWARD(TABLE_DRIVER, cuLibraryUnload, library));
}

int wrap_cudaLibraryUnload(enum table table, void *library)
{
    struct kept_library *kept = locked_take(&kept_libraries, library);
    return forget(kept, library, FORWARD(table, cudaLibraryUnload, library));
}

/* NVIDIA's libraries hold images for single GPUs on purpose, so the line waits until one is used.
 * In eager mode a runtime asks for every kernel, used or not. */
static int explain_use(void *library, int status)
{
    enum { LOADING_EAGER = 1 };
    int mode = 0;
    if (status != STATUS_NO_CODE)
        return status;
    DRIVER(cuModuleGetLoadingMode, &mode);
    const struct kept_library *kept = locked_find(&kept_libraries, library);
    if (kept && kept->missing.gpu && mode != LOADING_EAGER)
        explain_missing_code(&kept->missing, NULL);
    return status;
}

int wrap_cuLibraryGetKernel(void **kernel, void *library, const char *name)
{
    return explain_use(library, FORWARD(TABLE_DRIVER, cuLibraryGetKernel, kernel, library, name));
}

int wrap_cuLibraryGetModule(void **module, void *library)
{
    return explain_use(library, FORWARD(TABLE_DRIVER, cuLibraryGetModule, module, library));
}
