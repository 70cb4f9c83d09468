#include "serve/kernels/compile.h"

#include "base/settings.h"
#include "image/fatbin_writer.h"
#include "serve/kernels/lower.h"

#include <stdlib.h>

/* A compiler gets only the entry that the driver would take. It then cannot choose machine code
 * that the driver has refused, and the cache need not hold the code for every other GPU. */
static void add_chosen_entry(struct compiler_job *job, struct fatbin fatbin,
                             const struct gpus *gpus)
{
    struct code code;
    struct buffer one = {0};
    if (fatbin_fit(fatbin, gpus->architectures[0], gpus->driver, gpus->only_ptx, &code) <
            FIT_NO_CODE &&
        fatbin_begin(&one) &&
        (code.is_grouped ? lower_code(&code, NO_MAX_VERSION, &one) == LOWERED
                         : fatbin_add_as_stored(&one, &code))) {
        fatbin_end(&one, 0);
        fatbin = (struct fatbin){one.bytes, one.size};
    }
    job_add(job, PART_FATBIN, fatbin.bytes, fatbin.size);
    free(one.bytes);
}

static struct gpus only(const struct gpus *gpus, int at)
{
    return (struct gpus){gpus->driver, gpus->only_ptx, 1, {gpus->architectures[at]}};
}

static bool compile_for(const struct compilation *compilation, const struct gpus *gpu,
                        struct architecture *architecture, struct buffer *cubin)
{
    const struct image *image = compilation->image;
    struct diagnosis diagnosis = image_diagnose(image, gpu);
    *architecture = (struct architecture){gpu->architectures[0], diagnosis.suffix};
    struct compiler_job *job = compilation->job;
    job->is_link = image_needs_linking(image, gpu, architecture->number);
    if (job->is_link && job->remedy == REMEDY_PTXAS && image->input_count > 1)
        return false;
    job_begin(job, *architecture, compilation->options);
    if (image->form == IMAGE_BARE)
        job_add(job, PART_PTX, image->bare.stored, image->bare.size);
    else if (!job->is_link)
        add_chosen_entry(job, image->fatbin, gpu);
    else
        for (size_t index = 0; index < image->input_count; index++)
            add_chosen_entry(job, image_input(image, index), gpu);
    return job_complete(job, cubin);
}

/* Machine code for each GPU: its own where the image has that, and otherwise the compiler's. */
static bool compile_fatbin(struct buffer *out, struct fatbin original, void *context)
{
    const struct compilation *compilation = context;
    size_t start = out->size;
    bool is_written = fatbin_begin(out);
    (void)original;
    for (int at = 0; at < compilation->gpus->count && is_written; at++) {
        struct code code;
        struct gpus gpu = only(compilation->gpus, at);
        if (image_choose(compilation->image, &gpu, gpu.architectures[0], &code) >= FIT_NO_CODE)
            continue;
        if (code.kind == CODE_CUBIN &&
            !image_needs_linking(compilation->image, &gpu, gpu.architectures[0])) {
            is_written = lower_code(&code, gpu.driver, out) == LOWERED;
            continue;
        }
        struct buffer cubin = {0};
        struct architecture architecture;
        is_written = compile_for(compilation, &gpu, &architecture, &cubin) &&
                     fatbin_add_cubin(out, architecture, cubin);
        free(cubin.bytes);
    }
    if (is_written)
        fatbin_end(out, start);
    return is_written;
}

bool compile_image(struct compilation compilation, struct buffer *out)
{
    if (compilation.gpus->count == 1 && !compilation.needs_wrapper)
        return compile_for(&compilation, compilation.gpus, &(struct architecture){0}, out);
    struct image shape = {.form = compilation.needs_wrapper ? IMAGE_WRAPPER : IMAGE_FATBIN};
    return image_rewrite(&shape, out, compile_fatbin, &compilation);
}
