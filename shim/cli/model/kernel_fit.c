/* Whether a driver finds, in a file's images, code that it can load on a GPU. */
#include "cli/model/kernel_images.h"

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
    if (code.kind == CODE_CUBIN && group->toolkit_major > verdict->toolkit_major)
        verdict->toolkit_major = group->toolkit_major;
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
