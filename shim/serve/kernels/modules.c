/* The driver's cuModuleLoad* calls. A module keeps no pointer to its image. */
#include "base/cuda_calls.h"
#include "base/mapped_file.h"
#include "dispatch/bind.h"
#include "serve/kernels/repair.h"

#include <stdlib.h>

static int load_module(struct repair *repair, struct buffer candidate)
{
    struct jit_options *options = &repair->options;
    if (!options->count)
        return FORWARD(TABLE_DRIVER, cuModuleLoadData, repair->context, candidate.bytes);
    return FORWARD(TABLE_DRIVER, cuModuleLoadDataEx, repair->context, candidate.bytes,
                   options->count, options->names, options->values);
}

static bool load_repaired(struct repair *repair)
{
    /* Only a library can be loaded from relocatable code. */
    if (repair->image.is_linked)
        return false;
    if (repair->image.form == IMAGE_WRAPPER)
        repair->image.form = IMAGE_FATBIN;
    bool is_answered = repair_image(repair);
    free(repair->result.bytes);
    return is_answered;
}

static bool repair_module(struct repair *repair, void **module, const void *image, size_t size)
{
    repair->load = load_module;
    repair->context = module;
    return repair_is_needed(repair, image, size, gpus_of_context) && load_repaired(repair);
}

/* Takes the driver's answer to the original, and gives the program's. */
static int after_driver(struct repair *repair, int status)
{
    if (is_refusal(status) && repair_turns_to_ptx(repair) && load_repaired(repair))
        return repair->status;
    return repair_explain_status(repair, status);
}

int wrap_cuModuleLoadData(void **module, const void *image)
{
    struct repair repair = {0};
    if (repair_module(&repair, module, image, SIZE_UNKNOWN))
        return repair.status;
    return after_driver(&repair, FORWARD(TABLE_DRIVER, cuModuleLoadData, module, image));
}

int wrap_cuModuleLoadFatBinary(void **module, const void *image)
{
    struct repair repair = {0};
    if (repair_module(&repair, module, image, SIZE_UNKNOWN))
        return repair.status;
    return after_driver(&repair, FORWARD(TABLE_DRIVER, cuModuleLoadFatBinary, module, image));
}

int wrap_cuModuleLoadDataEx(void **module, const void *image, unsigned count, int *options,
                            void **values)
{
    struct repair repair = {0};
    if (jit_options_take(&repair.options, count, options, values) &&
        repair_module(&repair, module, image, SIZE_UNKNOWN))
        return repair.status;
    return after_driver(
        &repair, FORWARD(TABLE_DRIVER, cuModuleLoadDataEx, module, image, count, options, values));
}

int wrap_cuModuleLoad(void **module, const char *path)
{
    struct repair repair = {.origin.path = path};
    struct mapped_file file;
    file_map(&file, path);
    int status = repair_module(&repair, module, file.bytes, file.size)
                     ? repair.status
                     : after_driver(&repair, FORWARD(TABLE_DRIVER, cuModuleLoad, module, path));
    file_unmap(file);
    return status;
}
