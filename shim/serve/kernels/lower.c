#include "serve/kernels/lower.h"

#include "find/companion.h"
#include "image/fatbin_writer.h"
#include "image/ptx.h"
#include "image/ptx_volatile.h"
#include "serve/kernels/device_runtime.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef size_t zstd_decompress(void *to, size_t capacity, const void *from, size_t size);
typedef int lz4_decompress(const void *from, void *to, int size, int capacity);

static const char *decompressing_function(enum compression compression)
{
    return compression == COMPRESSION_ZSTD ? "ZSTD_decompress" : "LZ4_decompress_safe";
}

const char *decompressor_find(enum compression compression)
{
    return companion_find(compression == COMPRESSION_ZSTD ? "libzstd.so.1" : "liblz4.so.1",
                          decompressing_function(compression), NULL);
}

static enum lowering decompress(const struct code *code, void *to)
{
    bool is_zstd = code->compression == COMPRESSION_ZSTD;
    if (code->stored_size > INT_MAX || code->unpacked_size > INT_MAX)
        return LOWERING_FOUND_DAMAGE;
    void *library = companion_open(decompressor_find(code->compression));
    void *function =
        library ? companion_function(library, decompressing_function(code->compression)) : NULL;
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

enum lowering code_unpack(const struct code *code, void *to)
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

bool code_is_damaged(const struct code *code)
{
    char *plain = code->unpacked_size <= MAX_UNPACKED_SIZE ? malloc(code->size + 1) : NULL;
    enum lowering outcome = plain ? code_unpack(code, plain) : LOWERING_FOUND_DAMAGE;
    bool is_bad_ptx = outcome == LOWERED && code->kind == CODE_PTX &&
                      !ptx_describe(&(struct code){0}, plain, code->size);
    free(plain);
    return is_bad_ptx || outcome == LOWERING_FOUND_DAMAGE;
}

/* Makes room for code->size bytes and a NUL at the end of a buffer, as fatbin_add_like does. */
typedef void *room_maker(struct buffer *out, const struct code *code);

static void *add_bare_text(struct buffer *out, const struct code *code)
{
    char *text = buffer_grow(out, code->size + 1);
    if (text) {
        text[code->size] = 0;
        out->size = code->size + 1;
    }
    return text;
}

/* Most PTX keeps its size, and is lowered where it was unpacked. */
static enum lowering add_lowered(struct code code, int driver, struct buffer *out, room_maker *add)
{
    int version = ptx_version_of_driver(driver);
    bool loses_volatile_locals = code.ptx_version >= FIRST_PTX_WITH_VOLATILE_LOCALS &&
                                 version < FIRST_PTX_WITH_VOLATILE_LOCALS;
    code.ptx_version = code.ptx_version > version ? version : code.ptx_version;
    size_t start = out->size, size = code.size;
    char *text = add(out, &code);
    enum lowering outcome = text ? code_unpack(&code, text) : LOWERING_LACKS_MEMORY;
    if (outcome != LOWERED || code.kind != CODE_PTX)
        return outcome;
    if (!ptx_lower(text, size, version))
        return LOWERING_FOUND_DAMAGE;
    if (!loses_volatile_locals ||
        (code.size = ptx_rewrite_volatile_locals(text, size, NULL)) == size)
        return LOWERED;

    struct buffer original = {0};
    out->size = start;
    text = buffer_append(&original, text, size) ? add(out, &code) : NULL;
    if (text)
        ptx_rewrite_volatile_locals((const char *)original.bytes, size, text);
    free(original.bytes);
    return text ? LOWERED : LOWERING_LACKS_MEMORY;
}

enum lowering lower_code(const struct code *code, int driver, struct buffer *out)
{
    return add_lowered(*code, driver, out, fatbin_add_like);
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
    if (image->form == IMAGE_BARE)
        return add_lowered(image->bare, gpus->driver, out, add_bare_text);
    struct job job = {image, gpus, LOWERED};
    bool is_written = image_rewrite(image, out, lower_fatbin, &job);
    if (is_written && image->is_linked)
        drop_unused_device_runtime((struct fatbin_wrapper *)out->bytes);
    return is_written || job.outcome != LOWERED ? job.outcome : LOWERING_LACKS_MEMORY;
}
