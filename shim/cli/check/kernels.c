/* Whether the driver can load a file's kernels on the GPU, or with none known, on which it cannot.
 */
#include "base/config.h"
#include "cli/check/contents.h"
#include "cli/check/examine.h"
#include "cli/check/phrases.h"
#include "cli/machine/static_runtime.h"

/* Each GPU architecture, with the first driver that knows it. */
static const struct {
    int gpu, driver;
} known_gpus[] = {{35, 0},      {37, 0},      {50, 0},     {52, 0},      {60, 0},
                  {61, 0},      {70, 0},      {75, 0},     {80, 11000},  {86, 11010},
                  {87, 11040},  {89, 11080},  {90, 11080}, {100, 12070}, {103, 12090},
                  {110, 13000}, {120, 12080}, {121, 12090}};

static size_t gpus_of_driver(int driver, int gpus[MAX_GPUS])
{
    size_t count = 0;
    for (size_t at = 0; at < sizeof known_gpus / sizeof *known_gpus; at++)
        if (known_gpus[at].driver <= driver)
            gpus[count++] = known_gpus[at].gpu;
    return count;
}

/* Runtime 11 loads kernels by a private path, so there the shim must see them being registered. */
static const char *why_shim_cannot_repair(struct elf_file *file, int driver)
{
    int major = static_runtime_release(file) / 1000;
    FOR_EACH (const struct import, import, file->imports)
        major = major ? major : table_major(import->table);
    if (major > driver / 1000)
        return "the runtime does not start on this driver";
    if (config_fallback() == FALLBACK_STUB)
        return "CUDASHIM_FALLBACK is stub";
    if (file->is_program && !file->interpreter)
        return "the program is fully static";
    if (has_static_runtime(file) && static_runtime_release(file) < 12000)
        return "its runtime is a static one of CUDA 11";
    return NULL;
}

static void blame(struct examination *examination, const struct dependency *user, int gpu,
                  const struct kernel_verdict *verdict)
{
    struct analysis *analysis = examination->analysis;
    const char *obstacle = why_shim_cannot_repair(user->file, driver_in_use(examination));
    struct cause *cause;
    if (verdict->fit == FIT_NO_CODE) {
        cause = cause_for(analysis, CAUSE_NO_CODE, format("%d", gpu), examination->scene, user);
        cause->is_beyond_shim = true;
        if (cause->user == user && verdict->without_code < verdict->images)
            cause->detail =
                format("%zu of its %zu source files", verdict->without_code, verdict->images);
    } else {
        cause = blame_old_driver(
            examination, verdict->fit == FIT_NEWER_PTX ? CAUSE_NEWER_PTX : CAUSE_COMPRESSION, user,
            verdict->driver_needed);
        if (verdict->ptx_version > cause->ptx_version)
            cause->ptx_version = verdict->ptx_version;
        /* The driver's linker refuses machine code from a newer toolkit. */
        cause->needs_jitlink |= verdict->fit == FIT_NEWER_PTX && verdict->links_machine_code;
        cause->detail = cause->detail ? cause->detail : obstacle;
        cause->is_beyond_shim |= obstacle != NULL;
        /* Only cudashim run reaches a static runtime. */
        cause->lacks_shim |= has_static_runtime(user->file);
    }
    cause_add_name(cause, format("sm_%d", gpu));
}

/* A package may have a module for each kind of GPU, beside one that serves this GPU. */
static bool is_for_other_gpus(const struct examination *examination, const struct dependency *user,
                              int gpu, const struct kernel_verdict *verdict)
{
    const struct member *member = member_of(examination->scene, user);
    const struct package *package = package_of(user->path);
    if (verdict->has_general_images || !package || !member ||
        (member->root && member->root->is_named))
        return false;
    FOR_EACH (const struct dependency, other, examination->libraries) {
        const struct kernel_images *kernels = &contents_of(other->file)->kernels;
        struct kernel_verdict own = {0};
        if (kernels->groups.count && package_of(other->path) == package)
            judge_kernels(other->file, kernels, NO_MAX_VERSION, &gpu, &own, 1);
        if (own.images > own.without_code)
            return true;
    }
    return false;
}

void examine_kernels(struct examination *examination, const struct dependency *user)
{
    struct analysis *analysis = examination->analysis;
    const struct contents *contents = contents_of(user->file);
    int driver = driver_in_use(examination);
    /* NVIDIA's libraries choose among their images, and know which drivers they support. */
    if (!contents->kernels.groups.count || contents->is_nvidias ||
        !are_new(analysis,
                 &(struct circumstances){.file = user->file, .kernels_on_driver = driver + 1L}))
        return;

    int possible[MAX_GPUS];
    const int *gpus = analysis->gpu_count ? analysis->gpus : possible;
    size_t count = analysis->gpu_count ? analysis->gpu_count
                   : driver            ? gpus_of_driver(driver, possible)
                                       : 0;
    struct kernel_verdict verdicts[MAX_GPUS];
    judge_kernels(user->file, &contents->kernels, driver ? driver : NO_MAX_VERSION, gpus, verdicts,
                  count);
    for (size_t at = 0; at < count; at++) {
        const struct kernel_verdict *verdict = &verdicts[at];
        bool lacks_code = verdict->fit == FIT_NO_CODE && analysis->gpu_count &&
                          !is_for_other_gpus(examination, user, gpus[at], verdict);
        if (lacks_code || (verdict->fit != FIT_USABLE && verdict->fit != FIT_NO_CODE))
            blame(examination, user, gpus[at], verdict);
        else if (verdict->without_code && analysis->gpu_count)
            add_note(analysis, "special-kernels", user->file->path,
                     format("%s has no code for sm_%d in %zu of its %zu source files, which seem "
                            "to be meant for other GPUs",
                            short_path(user->file->path), gpus[at], verdict->without_code,
                            verdict->images));
    }
}
