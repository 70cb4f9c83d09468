#include "serve/kernels/lower.h"

#include "image/fatbin_writer.h"
#include "image/ptx.h"
#include "image/ptx_lower.h"
#include "serve/kernels/decompress.h"
#include "serve/kernels/device_runtime.h"

#include <stdlib.h>
#include <string.h>

enum lowering code_unpack(const struct code *code, struct buffer *out)
{
    if (code->unpacked_size > MAX_UNPACKED_SIZE || code->stored_size > MAX_UNPACKED_SIZE)
        return LOWERING_TOO_LARGE;
    *out = (struct buffer){malloc(code->unpacked_size + 1), code->size};
    if (!out->bytes)
        return LOWERING_LACKS_MEMORY;
    long size = code->compression ? code_decompress(code, out->bytes) : (long)code->unpacked_size;
    if (size == NO_DECOMPRESSOR)
        return code->compression == COMPRESSION_ZSTD ? LOWERING_LACKS_ZSTD : LOWERING_LACKS_LZ4;
    if (size != (long)code->unpacked_size)
        return LOWERING_FOUND_DAMAGE;
    memmove(out->bytes, (code->compression ? out->bytes : code->stored) + code->offset, code->size);
    out->bytes[code->size] = 0;
    bool is_sound = code->kind != CODE_PTX ||
                    ptx_read_header(&(struct ptx_header){0}, (const char *)out->bytes, out->size);
    return is_sound ? LOWERED : LOWERING_FOUND_DAMAGE;
}

/* Fills an empty buffer, and changes *code to describe it. Only newer PTX is rewritten. */
static enum lowering lower_text(struct code *code, int driver, struct buffer *out)
{
    enum lowering outcome = code_unpack(code, out);
    if (outcome != LOWERED || code->ptx_version <= ptx_version_of_driver(driver))
        return outcome;
    struct buffer original = *out;
    *out = (struct buffer){0};
    if (!ptx_lower((const char *)original.bytes, original.size, driver, out))
        outcome = LOWERING_LACKS_MEMORY;
    free(original.bytes);
    code->ptx_version = ptx_version_of_driver(driver);
    code->size = out->size;
    return outcome;
}

enum lowering lower_code(const struct code *code, int driver, struct buffer *out)
{
    struct code lowered = *code;
    struct buffer plain = {0};
    enum lowering outcome = lower_text(&lowered, driver, &plain);
    if (outcome == LOWERED && !fatbin_add_like(out, &lowered, plain.bytes))
        outcome = LOWERING_LACKS_MEMORY;
    free(plain.bytes);
    return outcome;
}

struct job {
    const struct image *image;
    const struct gpus *gpus;
    enum lowering outcome;
};

static bool lower_fatbin(struct buffer *out, struct fatbin fatbin, void *context)
{
    struct job *job = context;
    const struct gpus *gpus = job->gpus;
    const unsigned char *written[MAX_ARCHITECTURES] = {0};
    bool is_input = fatbin.bytes != job->image->fatbin.bytes;
    size_t start = out->size;
    if (!fatbin_begin(out))
        return false;
    size_t empty = out->size;
    for (int at = 0; at < gpus->count && job->outcome == LOWERED; at++) {
        struct code code;
        int gpu = gpus->architectures[at];
        if ((is_input && !image_needs_linking(job->image, gpus, gpu)) ||
            fatbin_fit(fatbin, gpu, gpus->driver, gpus->only_ptx, &code) >= FIT_NO_CODE)
            continue;
        bool is_new = true;
        for (int earlier = 0; earlier < at; earlier++)
            is_new &= written[earlier] != code.header;
        written[at] = code.header;
        if (is_new)
            job->outcome = lower_code(&code, gpus->driver, out);
    }
    if (out->size > empty) {
        fatbin_end(out, start);
        return job->outcome == LOWERED;
    }
    /* Nothing in it is for these GPUs, which the driver must see for itself. */
    out->size = start;
    return job->outcome == LOWERED && buffer_append(out, fatbin.bytes, fatbin.size);
}

enum lowering lower_image(const struct image *image, const struct gpus *gpus, struct buffer *out)
{
    if (image->form == IMAGE_BARE) {
        struct code bare = image->bare;
        enum lowering outcome = lower_text(&bare, gpus->driver, out);
        out->size++; /* cuLinkAddData counts the NUL */
        return outcome;
    }
    struct job job = {image, gpus, LOWERED};
    bool is_written = image_rewrite(image, out, lower_fatbin, &job);
    if (is_written && image->is_linked)
        drop_unused_device_runtime((struct fatbin_wrapper *)out->bytes);
    return is_written || job.outcome != LOWERED ? job.outcome : LOWERING_LACKS_MEMORY;
}
