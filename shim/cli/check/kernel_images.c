#include "cli/check/kernel_images.h"

#include "base/mapped_file.h"
#include "cli/machine/file_strings.h"
#include "cli/support/names.h"
#include "image/cubin.h"
#include "image/ptx.h"
#include "image/sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_TARGETS = 256, MAX_GROUPS = 1024 };

struct group {
    size_t offset, count; /* the first is at that offset in the file */
    const char *entries, *architectures;
    bool is_input; /* nvcc -rdc linked it into another, and the driver can do so again */
    bool has_ptx, is_for_some_gpus;
    struct code bare; /* where it is no fat binary; its kind is 0 otherwise */
    struct list targets;
};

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

static void add_image(struct kernel_images *images, struct fatbin fatbin, size_t offset,
                      bool is_input)
{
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
            image.has_ptx, !image.has_plain_target, {0}, {0});
    fatbin_each_code(fatbin, note_code, &(struct image_summary){.targets = &group->targets});
    list_add(&images->groups, group);
}

/* A mapped page counts as the command's memory until it is dropped. */
static void drop_pages(const struct object *object)
{
    madvise((void *)object->image, object->image_size, MADV_DONTNEED);
}

static void add_images(struct kernel_images *images, const struct object *object,
                       struct section section, bool is_input)
{
    enum { MOST_MAPPED = 8 << 20 };
    static const unsigned char magic[] = {0x50, 0xed, 0x55, 0xba};
    for (size_t offset = 0, dropped = 0; offset < section.size;) {
        struct fatbin fatbin;
        if (fatbin_open(&fatbin, section.bytes + offset, section.size - offset)) {
            add_image(images, fatbin, fatbin.bytes - object->image, is_input);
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

struct kernel_images read_kernel_images(const struct object *object)
{
    struct kernel_images images = {0};
    bool has_sections = object_section(object, ".text").bytes;
    add_images(&images, object,
               has_sections ? object_section(object, ".nv_fatbin")
                            : (struct section){object->image, object->image_size, 0},
               false);
    add_images(&images, object, object_section(object, "__nv_relfatbin"), true);
    return images;
}

/* Several of these are most often one source for several GPUs, so each is meant for some. */
static void add_bare_image(struct kernel_images *images, struct code code)
{
    targets_add(&images->targets, &(struct target){code.architecture, code.ptx_version});
    const char *key =
        format("%d%.1s %d", code.architecture.number, &code.architecture.suffix, code.ptx_version);
    FOR_EACH (const struct group, group, images->groups)
        if (strcmp(group->entries, key) == 0)
            return;
    if (images->groups.count < MAX_GROUPS)
        list_add(&images->groups, NEW(struct group, .count = 1, .entries = key, .architectures = "",
                                      .has_ptx = true, .is_for_some_gpus = true, .bare = code));
}

/* A program that writes PTX has these two lines too, but with a format in place of a number. */
static void add_text_image(const char *found, bool is_whole, void *images)
{
    struct code code;
    /* A string that ends so soon holds no kernel, and only tests what a compiler takes. */
    if (!is_whole && ptx_describe(&code, found, 128) && code.size == 128)
        add_bare_image(images, code);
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
        add_image(images, fatbin, 0, false);
    else if ((file.size >= CUBIN_HEADER_SIZE && cubin_describe(&code, file.bytes)) ||
             (file.size && ptx_describe(&code, (const char *)file.bytes, file.size)))
        add_bare_image(images, code);
    else
        return false;
    return true;
}

bool is_image_name(const char *name)
{
    return has_suffix(name, ".ptx") || has_suffix(name, ".cubin") || has_suffix(name, ".fatbin");
}

struct judging {
    struct mapped_file file;
    const struct kernel_images *images;
    int gpu, driver;
    struct kernel_verdict *verdict;
    bool takes_only_own_cubins;
};

static bool is_passed_over(const struct judging *judging, const struct code *code)
{
    return judging->takes_only_own_cubins && code->kind == CODE_CUBIN &&
           code->architecture.number != judging->gpu;
}

static enum fit choose_code(const struct judging *judging, const struct group *group,
                            struct code *code)
{
    struct fatbin fatbin;
    *code = group->bare;
    if (code->kind)
        return code_suits_gpu(code, judging->gpu) && !is_passed_over(judging, code)
                   ? code_fit(code, judging->driver)
                   : FIT_NO_CODE;
    if (group->offset >= judging->file.size ||
        !fatbin_open(&fatbin, judging->file.bytes + group->offset,
                     judging->file.size - group->offset))
        return FIT_UNKNOWN;
    enum fit fit = fatbin_fit(fatbin, judging->gpu, judging->driver, false, code);
    return is_passed_over(judging, code)
               ? fatbin_fit(fatbin, judging->gpu, judging->driver, true, code)
               : fit;
}

static enum fit fit_of(const struct judging *judging, const struct group *group)
{
    struct kernel_verdict *verdict = judging->verdict;
    struct code code;
    enum fit fit = choose_code(judging, group, &code);
    if (fit >= FIT_NO_CODE)
        return fit == FIT_UNKNOWN ? FIT_USABLE : fit;
    verdict->links_machine_code |= group->is_input && code.kind == CODE_CUBIN;
    int needed = code.kind == CODE_PTX ? driver_of_ptx_version(code.ptx_version) : 0;
    while (!code_is_readable(&code, needed))
        needed += needed % 1000 == 90 ? 910 : 10;
    verdict->driver_needed = needed > verdict->driver_needed ? needed : verdict->driver_needed;
    if (fit == FIT_NEWER_PTX && code.ptx_version > verdict->ptx_version)
        verdict->ptx_version = code.ptx_version;
    return fit;
}

static enum fit fit_of_inputs(const struct judging *judging)
{
    enum fit worst = FIT_USABLE;
    bool has_inputs = false;
    FOR_EACH (const struct group, group, judging->images->groups) {
        enum fit fit = group->is_input ? fit_of(judging, group) : FIT_USABLE;
        worst = fit > worst ? fit : worst;
        if (fit == FIT_NO_CODE)
            judging->verdict->targets_of_input = &group->targets;
        has_inputs |= group->is_input;
    }
    return has_inputs ? worst : FIT_NO_CODE;
}

/* Such a build gives each source file its own architectures, and picks kernels by the GPU. */
static bool is_built_by_architecture(const struct kernel_images *images)
{
    enum { SETS = 3 };
    const char *sets[SETS];
    size_t count = 0;
    FOR_EACH (const struct group, group, images->groups) {
        bool is_new = !group->is_input && count < SETS;
        for (size_t at = 0; at < count; at++)
            is_new = is_new && strcmp(sets[at], group->architectures) != 0;
        if (is_new)
            sets[count++] = group->architectures;
    }
    return count == SETS;
}

static void judge_on_gpu(const struct judging *judging, bool picks_by_gpu)
{
    struct kernel_verdict *verdict = judging->verdict;
    FOR_EACH (const struct group, group, judging->images->groups) {
        if (group->is_input)
            continue;
        enum fit fit = fit_of(judging, group);
        if (fit == FIT_NO_CODE && !group->has_ptx)
            fit = fit_of_inputs(judging);
        verdict->images += group->count;
        verdict->without_code += fit == FIT_NO_CODE ? group->count : 0;
        bool is_on_purpose = fit == FIT_NO_CODE && (picks_by_gpu || group->is_for_some_gpus);
        if (!is_on_purpose && fit > verdict->fit)
            verdict->fit = fit;
    }
    /* nvcc -rdc with PTX alone links nothing, and leaves the inputs to the driver. */
    if (!verdict->images && judging->images->groups.count) {
        verdict->fit = fit_of_inputs(judging);
        /* The device runtime is then an input even if no kernel calls it. */
        verdict->links_machine_code = false;
        verdict->images = 1;
        verdict->without_code = verdict->fit == FIT_NO_CODE;
    }
    if (verdict->images && verdict->without_code == verdict->images)
        verdict->fit = FIT_NO_CODE;
}

void judge_kernels(const struct elf_file *file, const struct kernel_images *images, int driver,
                   const int *gpus, struct kernel_verdict *verdicts, size_t count)
{
    struct judging judging = {.images = images, .driver = driver};
    bool picks_by_gpu = is_built_by_architecture(images);
    file_map(&judging.file, file->path);
    for (size_t at = 0; at < count; at++) {
        verdicts[at] = (struct kernel_verdict){0};
        judging.gpu = gpus[at];
        judging.verdict = &verdicts[at];
        judge_on_gpu(&judging, picks_by_gpu);
    }
    file_unmap(judging.file);
}

struct kernel_verdict judge_kernels_as_tegra(const struct elf_file *file,
                                             const struct kernel_images *images, int driver,
                                             int gpu)
{
    struct kernel_verdict verdict = {0};
    struct judging judging = {{0}, images, gpu, driver, &verdict, .takes_only_own_cubins = true};
    file_map(&judging.file, file->path);
    judge_on_gpu(&judging, is_built_by_architecture(images));
    file_unmap(judging.file);
    return verdict;
}
