#include "cli/model/kernel_images.h"

#include "base/mapped_file.h"
#include "cli/machine/file_strings.h"
#include "cli/support/names.h"
#include "image/cubin.h"
#include "image/ptx.h"
#include "image/sections.h"
#include "serve/kernels/lower.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_TARGETS = 256, MAX_GROUPS = 1024, MOST_MAPPED = 8 << 20 };

struct image_summary {
    struct list *targets;
    unsigned keys[MAX_TARGETS];
    size_t count;
    bool has_kernels, has_ptx, has_plain_target;
};

static long order_of(const struct target *target)
{
    return (long)(target->ptx_version & 0xffffff) << 32 |
           (target->architecture.number & 0xffff) << 8 | target->architecture.suffix;
}

void targets_add(struct list *targets, const struct target *target)
{
    size_t at = 0;
    while (at < targets->count && order_of(targets->items[at]) < order_of(target))
        at++;
    if (targets->count == MAX_TARGETS ||
        (at < targets->count && order_of(targets->items[at]) == order_of(target)))
        return;
    list_add(targets, target);
    memmove(targets->items + at + 1, targets->items + at,
            (targets->count - 1 - at) * sizeof *targets->items);
    targets->items[at] = memcpy(allocate(sizeof *target), target, sizeof *target);
}

/* nvcc makes an image of a source file with no kernel too, and one more as it links a program.
 * Those need no code. Where an entry is compressed, only its size can tell. */
static bool may_have_kernels(const struct code *code)
{
    enum { EMPTY_PTX = 80, EMPTY_CUBIN = 1700, EMPTY_RECENT_CUBIN = 2400, SURELY_SOME = 8192 };
    const char *sign = code->kind == CODE_PTX ? ".entry" : ".text.";
    if (code->size > SURELY_SOME)
        return true;
    if (code->compression == COMPRESSION_NONE)
        return memmem(code->stored, code->stored_size, sign, strlen(sign));
    return code->size > (code->kind == CODE_PTX           ? EMPTY_PTX
                         : code->architecture.number < 75 ? EMPTY_CUBIN
                                                          : EMPTY_RECENT_CUBIN);
}

static bool note_code(const struct code *code, void *context)
{
    struct image_summary *image = context;
    bool is_ptx = code->kind == CODE_PTX;
    if (!is_ptx && code->kind != CODE_CUBIN)
        return false;
    struct architecture built = code->architecture;
    targets_add(image->targets, &(struct target){built, is_ptx ? code->ptx_version : 0});
    image->has_kernels = image->has_kernels || may_have_kernels(code);
    image->has_ptx |= is_ptx;
    image->has_plain_target |= !built.suffix;
    image->keys[image->count++] = (built.number & 0x1ffU) << 23 | (built.suffix & 0x7U) << 20 |
                                  (is_ptx ? code->ptx_version & 0xffffU : 0) << 4 |
                                  code->compression << 1 | code->is_grouped;
    return image->count == MAX_TARGETS;
}

static int compare_keys(const void *one, const void *other)
{
    unsigned first = *(const unsigned *)one, second = *(const unsigned *)other;
    return (first > second) - (first < second);
}

/* PTX has the version of its toolkit. Recent machine code names that in a note, which costs more to
 * read, since it may be compressed. */
static bool read_toolkit(const struct code *code, void *context)
{
    struct group *group = context;
    if (code->kind != (group->has_ptx ? CODE_PTX : CODE_CUBIN))
        return false;
    struct buffer bytes = {0};
    if (group->has_ptx)
        group->toolkit_major = driver_of_ptx_version(code->ptx_version) / 1000;
    else if (code->unpacked_size < MOST_MAPPED && code_unpack(code, &bytes) == LOWERED)
        group->toolkit_major = toolkit_release_in(bytes.bytes, bytes.size) / 1000;
    free(bytes.bytes);
    return true;
}

static void add_image(struct fatbin fatbin, size_t offset, bool is_input, void *context)
{
    struct kernel_images *images = context;
    struct image_summary image = {.targets = &images->targets};
    fatbin_each_code(fatbin, note_code, &image);
    if (!image.has_kernels)
        return;
    qsort(image.keys, image.count, sizeof *image.keys, compare_keys);
    char entries[8 * MAX_TARGETS + 1], architectures[8 * MAX_TARGETS + 1] = "";
    for (size_t at = 0, used = 0; at < image.count; at++) {
        snprintf(entries + 8 * at, 9, "%08x", image.keys[at]);
        if (!at || image.keys[at] >> 20 != image.keys[at - 1] >> 20)
            used += snprintf(architectures + used, 9, "%x ", image.keys[at] >> 20);
    }
    FOR_EACH (struct group, group, images->groups)
        if (group->is_input == is_input && strcmp(group->entries, entries) == 0) {
            group->count++;
            return;
        }
    if (images->groups.count == MAX_GROUPS)
        return;
    struct group *group =
        NEW(struct group, offset, 1, format("%s", entries), format("%s", architectures), is_input,
            image.has_ptx, !image.has_plain_target, {0}, {0}, 0);
    fatbin_each_code(fatbin, note_code, &(struct image_summary){.targets = &group->targets});
    fatbin_each_code(fatbin, read_toolkit, group);
    list_add(&images->groups, group);
}

/* A mapped page counts as the command's memory until it is dropped. */
static void drop_pages(const struct object *object)
{
    madvise((void *)object->image, object->image_size, MADV_DONTNEED);
}

typedef void fatbin_visitor(struct fatbin fatbin, size_t offset, bool is_input, void *context);

static void each_fatbin_in(const struct object *object, struct section section, bool is_input,
                           fatbin_visitor *visit, void *context)
{
    static const unsigned char magic[] = {0x50, 0xed, 0x55, 0xba};
    for (size_t offset = 0, dropped = 0; offset < section.size;) {
        struct fatbin fatbin;
        if (fatbin_open(&fatbin, section.bytes + offset, section.size - offset)) {
            visit(fatbin, fatbin.bytes - object->image, is_input, context);
            offset += fatbin.size;
        } else {
            size_t left = section.size - ++offset, reach = left < MOST_MAPPED ? left : MOST_MAPPED;
            const unsigned char *next = memmem(section.bytes + offset, reach, magic, sizeof magic);
            offset = next            ? (size_t)(next - section.bytes)
                     : reach == left ? section.size
                                     : offset + reach - sizeof magic;
        }
        if (offset - dropped > MOST_MAPPED) {
            drop_pages(object);
            dropped = offset;
        }
    }
}

static void each_fatbin(const struct object *object, fatbin_visitor *visit, void *context)
{
    bool has_sections = object_section(object, ".text").bytes;
    each_fatbin_in(object,
                   has_sections ? object_section(object, ".nv_fatbin")
                                : (struct section){object->image, object->image_size, 0},
                   false, visit, context);
    each_fatbin_in(object, object_section(object, "__nv_relfatbin"), true, visit, context);
}

/* Several of these are most often one source for several GPUs, so each is meant for some. */
static void add_bare_image(struct kernel_images *images, struct code code, int toolkit)
{
    targets_add(&images->targets, &(struct target){code.architecture, code.ptx_version});
    const char *key =
        format("%d%.1s %d", code.architecture.number, &code.architecture.suffix, code.ptx_version);
    FOR_EACH (const struct group, group, images->groups)
        if (strcmp(group->entries, key) == 0)
            return;
    if (images->groups.count < MAX_GROUPS)
        list_add(&images->groups,
                 NEW(struct group, .count = 1, .entries = key, .architectures = "", .has_ptx = true,
                     .is_for_some_gpus = true, .bare = code, .toolkit_major = toolkit / 1000));
}

/* Clang's OpenMP keeps a cubin for each GPU in this section, or else bitcode. Each lies whole
 * behind a header that names its target, so their own first bytes are enough to find them. */
static void add_offloaded_images(struct kernel_images *images, const struct object *object)
{
    static const char target[] = "nvptx64", bitcode[] = "BC\xc0\xde";
    struct section section = object_section(object, ".llvm.offloading");
    if (!section.bytes || !memmem(section.bytes, section.size, target, strlen(target)))
        return;
    const unsigned char *end = section.bytes + section.size;
    struct code code;
    /* The headers align an image to eight bytes. */
    for (const unsigned char *at = section.bytes; end - at >= 8; at += 8)
        images->has_bitcode |= memcmp(at, bitcode, strlen(bitcode)) == 0;
    for (const unsigned char *at = section.bytes;
         !images->has_bitcode && end - at >= CUBIN_HEADER_SIZE; at += 8)
        if (cubin_describe(&code, at))
            add_bare_image(images, code, toolkit_release_in(section.bytes, section.size));
}

struct kernel_images read_kernel_images(const struct object *object)
{
    struct kernel_images images = {0};
    each_fatbin(object, add_image, &images);
    add_offloaded_images(&images, object);
    return images;
}

/* A program that writes PTX has these two lines too, but with a format in place of a number. */
static void add_text_image(const char *found, bool is_whole, void *images)
{
    struct code code;
    /* A string that ends so soon holds no kernel, and only tests what a compiler takes. */
    if (!is_whole && ptx_describe(&code, found, 128) && code.size == 128)
        add_bare_image(images, code, 0);
}

void read_text_images(struct kernel_images *images, const struct elf_file *file)
{
    each_occurrence(file, constants_of(file), ".version", add_text_image, images);
}

bool read_image_file(struct kernel_images *images, struct mapped_file file)
{
    struct fatbin fatbin;
    struct code code;
    if (fatbin_open(&fatbin, file.bytes, file.size))
        add_image(fatbin, 0, false, images);
    else if ((file.size >= CUBIN_HEADER_SIZE && cubin_describe(&code, file.bytes)) ||
             (file.size && ptx_describe(&code, (const char *)file.bytes, file.size)))
        add_bare_image(images, code, toolkit_release_in(file.bytes, file.size));
    else
        return false;
    return true;
}

struct ptx_walk {
    int gpu, driver;
    void (*visit)(const struct code *code, size_t offset, void *context);
    void *context;
};

static void visit_newer_ptx(struct fatbin fatbin, size_t offset, bool is_input, void *context)
{
    (void)is_input;
    const struct ptx_walk *walk = context;
    struct code code;
    if (fatbin_fit(fatbin, walk->gpu, walk->driver, false, &code) == FIT_NEWER_PTX)
        walk->visit(&code, offset + (code.header - fatbin.bytes), walk->context);
}

/* A string ends where its NUL is, and a file of PTX where the file does. */
static void visit_newer_texts(const struct ptx_walk *walk, struct mapped_file file,
                              struct file_span span)
{
    static const char start[] = ".version";
    const char *bytes = (const char *)file.bytes, *end = bytes + span.end;
    struct code code;
    for (const char *at = bytes + span.start; (at = memmem(at, end - at, start, strlen(start)));) {
        bool is_ptx = ptx_describe(&code, at, end - at);
        if (is_ptx && code_suits_gpu(&code, walk->gpu) &&
            code_fit(&code, walk->driver) == FIT_NEWER_PTX)
            walk->visit(&code, at - bytes, walk->context);
        at += is_ptx ? code.size : 1;
    }
}

void each_newer_ptx(const struct elf_file *file, int gpu, int driver,
                    void (*visit)(const struct code *code, size_t offset, void *context),
                    void *context)
{
    struct ptx_walk walk = {gpu, driver, visit, context};
    struct mapped_file mapped = {0};
    struct object object;
    struct fatbin fatbin;
    if (file_map(&mapped, file->path))
        return;
    if (fatbin_open(&fatbin, mapped.bytes, mapped.size)) {
        visit_newer_ptx(fatbin, 0, false, &walk);
    } else if (file->is_plain) {
        visit_newer_texts(&walk, mapped, (struct file_span){0, (off_t)mapped.size});
    } else if (!object_parse(&object, mapped.bytes, mapped.size)) {
        each_fatbin(&object, visit_newer_ptx, &walk);
        visit_newer_texts(&walk, mapped, constants_of(file));
    }
    file_unmap(mapped);
}

bool is_image_name(const char *name)
{
    return has_suffix(name, ".ptx") || has_suffix(name, ".cubin") || has_suffix(name, ".fatbin");
}
