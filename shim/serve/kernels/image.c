#include "serve/kernels/image.h"

#include "base/readable.h"
#include "image/cubin.h"
#include "image/ptx.h"

#include <elf.h>
#include <string.h>

static bool open_wrapper(struct image *image, const void *bytes, uintptr_t *known_page)
{
    struct fatbin_wrapper wrapper;
    if (!memory_is_readable_near(known_page, bytes, sizeof wrapper))
        return false;
    memcpy(&wrapper, bytes, sizeof wrapper);
    image->form = IMAGE_WRAPPER;
    image->is_linked = wrapper.version == WRAPPER_LINKED;
    if (!fatbin_open_unsized(&image->fatbin, wrapper.fatbin))
        return false;
    if (!image->is_linked)
        return wrapper.version == WRAPPER_PLAIN;

    image->inputs = wrapper.inputs;
    for (; wrapper.inputs && image->input_count < MAX_IMAGE_INPUTS; image->input_count++) {
        const void *const *input = wrapper.inputs + image->input_count;
        if (!memory_is_readable_near(known_page, input, sizeof *input))
            return false;
        if (!*input)
            return true;
        if (!fatbin_open_unsized(&(struct fatbin){0}, *input))
            return false;
    }
    return !wrapper.inputs;
}

bool image_open(struct image *image, const void *bytes, size_t size)
{
    uint32_t magic;
    uintptr_t known_page = 0;
    *image = (struct image){.form = IMAGE_BARE};
    if (size < sizeof magic || !memory_is_readable_near(&known_page, bytes, sizeof magic))
        return false;
    memcpy(&magic, bytes, sizeof magic);
    /* A wrapper holds pointers, so it never comes from a file or with a size. */
    if (magic == WRAPPER_MAGIC)
        return size == SIZE_UNKNOWN && open_wrapper(image, bytes, &known_page);
    if (memcmp(bytes, ELFMAG, SELFMAG) == 0)
        return size >= CUBIN_HEADER_SIZE && memory_is_readable(bytes, CUBIN_HEADER_SIZE) &&
               cubin_describe(&image->bare, bytes);
    if (ptx_describe(&image->bare, bytes, size))
        return true;
    image->form = IMAGE_FATBIN;
    return size == SIZE_UNKNOWN ? fatbin_open_unsized(&image->fatbin, bytes)
                                : fatbin_open(&image->fatbin, bytes, size);
}

struct fatbin image_input(const struct image *image, size_t index)
{
    struct fatbin input = {0};
    fatbin_open(&input, image->inputs[index], SIZE_UNKNOWN);
    return input;
}

bool image_is_whole(const struct image *image)
{
    if (image->form == IMAGE_BARE)
        return true;
    bool is_whole = memory_is_readable(image->fatbin.bytes, image->fatbin.size);
    for (size_t index = 0; index < image->input_count && is_whole; index++) {
        struct fatbin input = image_input(image, index);
        is_whole = memory_is_readable(input.bytes, input.size);
    }
    return is_whole;
}

/* The wrapper and its list come first, and hold offsets until the buffer has stopped moving. */
bool image_rewrite(const struct image *image, struct buffer *out,
                   bool (*rewrite)(struct buffer *out, struct fatbin fatbin, void *context),
                   void *context)
{
    if (image->form != IMAGE_WRAPPER)
        return rewrite(out, image->fatbin, context);

    struct layout {
        struct fatbin_wrapper wrapper;
        const void *inputs[];
    } * layout;
    if (!buffer_grow(out, sizeof *layout + (image->input_count + 1) * sizeof *layout->inputs))
        return false;
    size_t first_fatbin = out->size;
    if (!rewrite(out, image->fatbin, context))
        return false;
    for (size_t index = 0; index < image->input_count; index++) {
        ((struct layout *)out->bytes)->inputs[index] = (const void *)out->size;
        if (!rewrite(out, image_input(image, index), context))
            return false;
    }

    layout = (struct layout *)out->bytes;
    for (size_t index = 0; index < image->input_count; index++)
        layout->inputs[index] = out->bytes + (size_t)layout->inputs[index];
    layout->inputs[image->input_count] = NULL;
    layout->wrapper = (struct fatbin_wrapper){
        WRAPPER_MAGIC, image->is_linked ? WRAPPER_LINKED : WRAPPER_PLAIN, out->bytes + first_fatbin,
        image->is_linked ? layout->inputs : NULL};
    return true;
}

static bool copy_fatbin(struct buffer *out, struct fatbin fatbin, void *context)
{
    (void)context;
    return buffer_append(out, fatbin.bytes, fatbin.size);
}

bool image_copy(const struct image *image, struct buffer *out)
{
    return image_rewrite(image, out, copy_fatbin, NULL);
}

static enum fit fit_of(struct fatbin fatbin, const struct gpus *gpus, int gpu, struct code *chosen)
{
    return fatbin_fit(fatbin, gpu, gpus->driver, gpus->only_ptx, chosen);
}

bool image_needs_linking(const struct image *image, const struct gpus *gpus, int gpu)
{
    return image->input_count && fit_of(image->fatbin, gpus, gpu, &(struct code){0}) == FIT_NO_CODE;
}

enum fit image_choose(const struct image *image, const struct gpus *gpus, int gpu,
                      struct code *chosen)
{
    if (image->form == IMAGE_BARE) {
        *chosen = image->bare;
        return code_suits_gpu(chosen, gpu) ? code_fit(chosen, gpus->driver) : FIT_NO_CODE;
    }
    bool links = image_needs_linking(image, gpus, gpu);
    return fit_of(links ? image_input(image, 0) : image->fatbin, gpus, gpu, chosen);
}

static void add_finding(struct diagnosis *diagnosis, enum fit fit, const struct code *code, int gpu)
{
    if (fit == FIT_NO_CODE)
        diagnosis->gpu_without_code = gpu;
    if (fit == FIT_NO_CODE || fit == FIT_UNKNOWN || (code->kind == CODE_PTX && jit_is_disabled()))
        return;
    if (fit > diagnosis->fit)
        diagnosis->fit = fit;
    diagnosis->suffix = stricter_suffix(diagnosis->suffix, code->architecture.suffix);
    if (code->ptx_version > diagnosis->ptx_version)
        diagnosis->ptx_version = code->ptx_version;
    if (__builtin_add_overflow(diagnosis->unpacked_size, code->unpacked_size,
                               &diagnosis->unpacked_size))
        diagnosis->unpacked_size = SIZE_MAX;
}

struct diagnosis image_diagnose(const struct image *image, const struct gpus *gpus)
{
    struct diagnosis diagnosis = {.fit = FIT_USABLE};
    struct code code;
    for (int at = 0; at < gpus->count; at++) {
        int gpu = gpus->architectures[at];
        add_finding(&diagnosis, image_choose(image, gpus, gpu, &code), &code, gpu);
        size_t inputs = image_needs_linking(image, gpus, gpu) ? image->input_count : 0;
        for (size_t index = 1; index < inputs; index++)
            add_finding(&diagnosis, fit_of(image_input(image, index), gpus, gpu, &code), &code,
                        gpu);
    }
    return diagnosis;
}
