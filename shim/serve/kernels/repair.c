#include "serve/kernels/repair.h"

#include "base/status.h"
#include "image/fatbin_writer.h"

#include <stdlib.h>

#define MAX_UNPACKED_SIZE ((size_t)1 << 30)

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

bool repair_is_needed(struct repair *repair, const void *bytes, size_t size,
                      struct gpus (*find_gpus)(void))
{
    repair->origin.address = bytes;
    if (!image_open(&repair->image, bytes, size))
        return false;
    repair->gpus = find_gpus();
    repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
    return repair->diagnosis.fit != FIT_USABLE && image_is_whole(&repair->image);
}

/* Takes the candidate over. */
static bool try_candidate(struct repair *repair, struct buffer candidate, const char *remedy)
{
    repair->status = repair->load(repair, candidate);
    if (repair->status == STATUS_SUCCESS) {
        explain_repair(repair->origin, &repair->diagnosis, remedy);
        repair->result = candidate;
        return true;
    }
    free(candidate.bytes);
    if (!is_refusal(repair->status))
        return true;
    jit_options_restore(&repair->options);
    return false;
}

bool repair_by_lowering(struct repair *repair)
{
    struct buffer lowered = {0};
    repair->lowering = repair->diagnosis.unpacked_size > MAX_UNPACKED_SIZE
                           ? LOWERING_TOO_LARGE
                           : lower_image(&repair->image, &repair->gpus, &lowered);
    if (repair->lowering != LOWERED) {
        free(lowered.bytes);
        return false;
    }
    return try_candidate(repair, lowered,
                         repair->diagnosis.fit == FIT_NEWER_PTX ? "lowered to the driver's version"
                                                                : "decompressed");
}

/* It decompresses by itself, but a damaged image is not for it to see. */
bool repair_may_use_jitlink(const struct repair *repair)
{
    return repair->diagnosis.fit == FIT_NEWER_PTX &&
           (repair->lowering == LOWERED || repair->lowering == LOWERING_LACKS_ZSTD ||
            repair->lowering == LOWERING_LACKS_LZ4);
}

static bool compile_for(const struct repair *repair, struct architecture architecture,
                        struct jitlink *job, struct buffer *cubin)
{
    const struct image *image = &repair->image;
    jitlink_begin(job, repair->diagnosis.ptx_version, architecture, &repair->options);
    if (image->form == IMAGE_BARE) {
        jitlink_add(job, JITLINK_PTX, image->bare.stored, image->bare.size);
    } else if (image_needs_linking(image, &repair->gpus, architecture.number)) {
        for (size_t index = 0; index < image->input_count; index++) {
            struct fatbin input = image_input(image, index);
            jitlink_add(job, JITLINK_FATBIN, input.bytes, input.size);
        }
    } else {
        jitlink_add(job, JITLINK_FATBIN, image->fatbin.bytes, image->fatbin.size);
    }
    return jitlink_complete(job, cubin);
}

struct compilation {
    const struct repair *repair;
    struct jitlink *job;
};

/* Machine code for each GPU: its own where the image has that, and otherwise nvJitLink's. */
static bool compile_fatbin(struct buffer *out, struct fatbin original, void *context)
{
    const struct compilation *compilation = context;
    const struct repair *repair = compilation->repair;
    size_t start = out->size;
    bool is_written = fatbin_begin(out);
    (void)original;
    for (int at = 0; at < repair->gpus.count && is_written; at++) {
        struct code code;
        int gpu = repair->gpus.architectures[at];
        if (image_choose(&repair->image, &repair->gpus, gpu, &code) >= FIT_NO_CODE)
            continue;
        if (code.kind == CODE_CUBIN && !image_needs_linking(&repair->image, &repair->gpus, gpu)) {
            is_written = lower_code(&code, repair->gpus.driver, out) == LOWERED;
            continue;
        }
        struct buffer cubin = {0};
        struct architecture architecture = {gpu, code.architecture.suffix};
        is_written = compile_for(repair, architecture, compilation->job, &cubin) &&
                     fatbin_add_cubin(out, architecture, cubin);
        free(cubin.bytes);
    }
    if (is_written)
        fatbin_end(out, start);
    return is_written;
}

static bool compile(const struct repair *repair, struct jitlink *job, struct buffer *out)
{
    if (repair->gpus.count == 1 && !repair->needs_wrapper) {
        struct code code;
        int gpu = repair->gpus.architectures[0];
        return image_choose(&repair->image, &repair->gpus, gpu, &code) < FIT_NO_CODE &&
               compile_for(repair, (struct architecture){gpu, code.architecture.suffix}, job, out);
    }
    struct image shape = {.form = repair->needs_wrapper ? IMAGE_WRAPPER : IMAGE_FATBIN};
    return image_rewrite(&shape, out, compile_fatbin, &(struct compilation){repair, job});
}

bool repair_image(struct repair *repair)
{
    if (repair_by_lowering(repair))
        return true;
    struct jitlink job = {0};
    struct buffer compiled = {0};
    bool uses_jitlink = repair_may_use_jitlink(repair);
    if (!uses_jitlink || !compile(repair, &job, &compiled))
        free(compiled.bytes);
    else if (try_candidate(repair, compiled, "compiled by nvJitLink"))
        return true;
    else
        uses_jitlink = false; /* it is there, so installing it is no cure */
    explain_failure(repair->origin, &repair->diagnosis, repair->gpus.driver, repair->lowering,
                    uses_jitlink ? &job : NULL);
    return false;
}

int repair_explain_status(const struct repair *repair, int status)
{
    int gpu = repair->diagnosis.gpu_without_code;
    if (gpu && is_refusal(status)) {
        struct missing_code missing = missing_code_of(&repair->image, repair->origin.address, gpu);
        explain_missing_code(&missing, repair->origin.path);
    }
    return status;
}
