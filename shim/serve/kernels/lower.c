#include "serve/kernels/lower.h"

#include "find/companion.h"
#include "image/fatbin_writer.h"
#include "image/ptx.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef size_t zstd_decompress(void *to, size_t capacity, const void *from, size_t size);
typedef int lz4_decompress(const void *from, void *to, int size, int capacity);

static enum lowering decompress(const struct code *code, void *to)
{
    bool is_zstd = code->compression == COMPRESSION_ZSTD;
    const char *name = is_zstd ? "ZSTD_decompress" : "LZ4_decompress_safe";
    if (code->stored_size > INT_MAX || code->unpacked_size > INT_MAX)
        return LOWERING_FOUND_DAMAGE;
    void *library = companion_open(is_zstd ? "libzstd.so.1" : "liblz4.so.1", name, NULL);
    void *function = library ? dlsym(library, name) : NULL;
    size_t size = 0;
    if (function && is_zstd)
        size =
            ((zstd_decompress *)function)(to, code->unpacked_size, code->stored, code->stored_size);
    else if (function)
        size = ((lz4_decompress *)function)(code->stored, to, (int)code->stored_size,
                                            (int)code->unpacked_size);
    companion_close(library);
    if (!function)
        return is_zstd ? LOWERING_LACKS_ZSTD : LOWERING_LACKS_LZ4;
    return size == code->unpacked_size ? LOWERED : LOWERING_FOUND_DAMAGE;
}

/* Writes code->size bytes. */
static enum lowering unpack(const struct code *code, void *to)
{
    if (code->compression == COMPRESSION_NONE) {
        memcpy(to, code->stored + code->offset, code->size);
        return LOWERED;
    }
    if (!code->is_grouped)
        return decompress(code, to);
    unsigned char *group = malloc(code->unpacked_size + 1);
    enum lowering outcome = group ? decompress(code, group) : LOWERING_LACKS_MEMORY;
    if (outcome == LOWERED)
        memcpy(to, group + code->offset, code->size);
    free(group);
    return outcome;
}

static enum lowering unpack_lowered(const struct code *code, int driver, void *to)
{
    enum lowering outcome = to ? unpack(code, to) : LOWERING_LACKS_MEMORY;
    if (outcome == LOWERED && code->kind == CODE_PTX &&
        !ptx_lower(to, code->size, ptx_version_of_driver(driver)))
        return LOWERING_FOUND_DAMAGE;
    return outcome;
}

enum lowering lower_code(const struct code *code, int driver, struct buffer *out)
{
    struct code lowered = *code;
    if (code_fit(code, driver) == FIT_NEWER_PTX)
        lowered.ptx_version = ptx_version_of_driver(driver);
    return unpack_lowered(code, driver, fatbin_add_like(out, &lowered));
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
        char *text = buffer_grow(out, image->bare.size + 1);
        if (text)
            text[image->bare.size] = 0;
        out->size = text ? image->bare.size + 1 : 0;
        return unpack_lowered(&image->bare, gpus->driver, text);
    }
    struct job job = {image, gpus, LOWERED};
    bool is_written = image_rewrite(image, out, lower_fatbin, &job);
    return is_written || job.outcome != LOWERED ? job.outcome : LOWERING_LACKS_MEMORY;
}
