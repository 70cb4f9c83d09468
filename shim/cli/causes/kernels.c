/* Whether the driver can load a file's kernels on the GPU, or with none known, on which it cannot.
 */
#include "base/config.h"
#include "cli/causes/examine.h"
#include "cli/machine/drivers.h"
#include "cli/machine/gpu_support.h"
#include "cli/model/contents.h"
#include "cli/model/lowering.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "image/identify.h"
#include "serve/kernels/compilers.h"

static const char *why_shim_cannot_repair(struct elf_file *file, int driver)
{
    if (runtime_major_of(file) > driver / 1000)
        return "the runtime does not start on this driver";
    if (config_fallback() == FALLBACK_STUB)
        return "CUDASHIM_FALLBACK is stub";
    if (file->is_program && !file->interpreter)
        return "the program is fully static";
    return NULL;
}

void find_compiler(const struct analysis *analysis, struct cause *cause)
{
    cause->compiler = NULL;
    if (analysis->question.supposes_driver || cause->needs / 1000 != cause->has / 1000)
        return;
    for (enum remedy remedy = cause->needs_linker ? REMEDY_JITLINK : REMEDY_PTXAS;
         remedy <= REMEDY_JITLINK && !cause->compiler; remedy++) {
        const struct compiler_file *file =
            config_allows(remedy) ? compiler_find(remedy, cause->needs, NULL) : NULL;
        cause->compiler = file ? file->path : NULL;
    }
}

struct cause *blame_kernels(struct examination *examination, const struct dependency *user, int gpu,
                            const struct kernel_verdict *verdict, bool is_sure)
{
    const char *obstacle = why_shim_cannot_repair(user->file, driver_in_use(examination));
    struct cause *cause;
    if (verdict->fit == FIT_NO_CODE) {
        cause = cause_for(
            examination, CAUSE_NO_CODE,
            format("%d %s", gpu,
                   is_sure && is_certain(examination->model, user) ? "" : user->file->path),
            user, is_sure);
        cause->is_beyond_shim = true;
        cause->gpu = gpu;
        if (cause->user == user && verdict->targets_of_input)
            cause->targets = targets_text(verdict->targets_of_input);
        if (cause->user == user && verdict->without_code < verdict->images)
            cause->detail =
                format("%zu of its %zu source files", verdict->without_code, verdict->images);
    } else {
        cause = blame_old_driver(
            examination, verdict->fit == FIT_NEWER_PTX ? CAUSE_NEWER_PTX : CAUSE_COMPRESSION, user,
            verdict->driver_needed, is_sure);
        if (verdict->ptx_version > cause->ptx_version)
            cause->ptx_version = verdict->ptx_version;
        /* The driver's linker refuses machine code from a newer toolkit. */
        cause->needs_linker |= verdict->fit == FIT_NEWER_PTX && verdict->links_machine_code;
        cause->needs_compiler |= cause->needs_linker;
        if (cause->ptx_version)
            find_compiler(examination->analysis, cause);
        cause->detail = cause->detail ? cause->detail : obstacle;
        cause->is_beyond_shim |= obstacle != NULL;
    }
    cause_add_name(cause, format("sm_%d", gpu));
    return cause;
}

/* A real GPU and its real driver need no table. */
void examine_gpus(struct examination *examination)
{
    const struct question *question = &examination->analysis->question;
    int driver = driver_in_use(examination);
    for (size_t at = 0; driver && at < question->gpu_count; at++) {
        int gpu = question->gpus[at];
        if (driver_runs_gpu(driver, gpu))
            continue;
        struct cause *cause = cause_for(examination, CAUSE_UNSUPPORTED_GPU, format("%d", gpu),
                                        examination->askers[TABLE_DRIVER], true);
        cause->name = DRIVER_SONAME;
        cause->table = TABLE_DRIVER;
        cause->gpu = gpu;
        cause->has = driver;
        cause->needs = first_release_for(gpu) > driver ? first_release_for(gpu) : 0;
        cause->is_beyond_shim = true;
        cause_add_name(cause, format("sm_%d", gpu));
        note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER], cause->needs);
    }
}

static bool serves_gpu(struct elf_file *file, int gpu)
{
    const struct kernel_images *kernels = &contents_of(file)->kernels;
    struct kernel_verdict verdict = {0};
    if (kernels->groups.count)
        judge_kernels(file, kernels, NO_MAX_VERSION, &gpu, &verdict, 1);
    return verdict.images > verdict.without_code;
}

static bool was_named(const struct process_model *model, const struct dependency *user)
{
    const struct opened_file *opened = opened_file_of(model, user);
    return opened && opened->root && opened->root->is_named && opened->entry == user;
}

/* Another part of the same library of NVIDIA's, another file of kernels, or another module of the
 * same package may be the one that is chosen on this GPU. */
static bool has_alternative(const struct examination *examination, const struct dependency *user,
                            int gpu)
{
    const struct contents *own = contents_of(user->file);
    if (was_named(examination->model, user) && !own->is_image)
        return false;
    FOR_EACH (const struct dependency, other, examination->libraries) {
        const struct contents *contents = contents_of(other->file);
        bool is_alike = own->is_nvidias ? contents->library == own->library
                        : own->is_image ? contents->is_image
                                        : !contents->is_nvidias && package_of(user->path) &&
                                              package_of(other->path) == package_of(user->path);
        if (is_alike && serves_gpu(other->file, gpu))
            return true;
    }
    return false;
}

/* NVIDIA's libraries choose among their images, and know which drivers they support. But one of the
 * toolkit's with no code at all for a GPU has dropped it, or is older than it. The others, such as
 * cuSPARSELt, are linked by programs that do not call them on every GPU. */
static bool is_at_fault(const struct dependency *user, const struct kernel_verdict *verdict)
{
    const struct contents *contents = contents_of(user->file);
    if (!contents->is_nvidias)
        return verdict->fit != FIT_USABLE;
    return verdict->images && verdict->without_code == verdict->images && contents->library &&
           (contents->library->ships == WITH_TOOLKIT || !user->needed_by);
}

/* A runtime of that major is a cause already, and the one that users meet first. */
static void examine_toolkit(struct examination *examination, const struct dependency *user,
                            int major)
{
    int driver = driver_in_use(examination);
    if (!driver || major <= driver / 1000 || runtime_major_of(user->file) >= major)
        return;
    struct cause *cause =
        blame_old_driver(examination, CAUSE_DRIVER_MAJOR, user, major * 1000, true);
    cause->is_of_machine_code |= cause->user == user;
    note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER], major * 1000);
}

static void try_lowering(struct cause *cause, const struct elf_file *file, int gpu)
{
    if (cause->kind != CAUSE_NEWER_PTX || cause->is_beyond_shim || cause->needs_compiler)
        return;
    struct lowering_trial trial = ask_ptxas_about_lowering(file, gpu, cause->has);
    cause->is_lowering_untried |= !trial.is_complete;
    cause->refusal = trial.refusal;
    cause->needs_compiler = trial.refusal;
}

static void examine_on_gpu(struct examination *examination, const struct dependency *user, int gpu,
                           const struct kernel_verdict *verdict)
{
    struct analysis *analysis = examination->analysis;
    const struct contents *contents = contents_of(user->file);
    bool is_known = analysis->gpu_count, is_faulty = is_at_fault(user, verdict);
    if ((is_known || is_faulty) && !contents->is_nvidias && is_certain(examination->model, user))
        note_use(examination, TABLE_DRIVER, examination->plain[TABLE_DRIVER],
                 verdict->driver_needed > OLDEST_LISTED_DRIVER ? verdict->driver_needed : 0);
    if (!contents->is_nvidias)
        examine_toolkit(examination, user, verdict->toolkit_major);
    if (is_faulty && verdict->fit != FIT_NO_CODE) {
        /* What a driver makes of the code means nothing on a GPU that it cannot run. */
        if (!analysis->question.gpu_count || driver_runs_gpu(driver_in_use(examination), gpu))
            try_lowering(blame_kernels(examination, user, gpu, verdict, true), user->file, gpu);
    } else if (is_faulty && is_known) {
        bool has_other = has_alternative(examination, user, gpu);
        /* Only a compiler can tell whether retargeted PTX suits the GPU. */
        bool is_retargeted = config_retargets() && can_be_retargeted(user->file, NULL);
        if (!has_other || !(contents->is_nvidias || contents->is_image))
            blame_kernels(examination, user, gpu, verdict, !has_other && !is_retargeted);
    } else if (verdict->without_code && is_known && !contents->is_nvidias) {
        add_note(analysis, "special-kernels", user->file->path,
                 format("%s has no code for sm_%d in %zu of its %zu source files, which seem "
                        "to be meant for other GPUs",
                        short_path(user->file->path), gpu, verdict->without_code, verdict->images));
    }
}

static void doubt_on_tegra(struct examination *examination, const struct dependency *user, int gpu,
                           int driver)
{
    struct kernel_verdict verdict =
        judge_kernels_as_tegra(user->file, &contents_of(user->file)->kernels, driver, gpu);
    if (verdict.fit != FIT_USABLE && !contents_of(user->file)->is_nvidias) {
        struct cause *cause = blame_kernels(examination, user, gpu, &verdict, false);
        cause->supposes_tegra_refuses = cause->is_lowering_untried = true;
    }
}

void examine_kernels(struct examination *examination, const struct dependency *user)
{
    struct analysis *analysis = examination->analysis;
    const struct contents *contents = contents_of(user->file);
    const struct opened_file *opened = opened_file_of(examination->model, user);
    int driver = driver_in_use(examination);
    struct circumstances met = {.file = user->file,
                                .is_certain = is_certain(examination->model, user),
                                .kernels_on_driver = driver + 1};
    if (contents->kernels.has_bitcode)
        cause_for(examination, CAUSE_UNREAD_CODE, "", user, false)->is_beyond_shim = true;
    if (!contents->kernels.groups.count || (opened && is_unused_nvidia_library(opened)) ||
        !are_new(analysis, &met))
        return;

    int possible[MAX_GPUS];
    const int *gpus = analysis->gpu_count ? analysis->gpus : possible;
    size_t count = analysis->gpu_count ? analysis->gpu_count
                   : driver            ? gpus_of_driver(driver, possible)
                                       : 0;
    struct kernel_verdict verdicts[MAX_GPUS];
    judge_kernels(user->file, &contents->kernels, driver ? driver : NO_MAX_VERSION, gpus, verdicts,
                  count);
    bool suits_no_gpu = count && !analysis->gpu_count && !contents->is_nvidias;
    for (size_t at = 0; at < count; at++) {
        suits_no_gpu &=
            verdicts[at].without_code == verdicts[at].images && verdicts[at].fit == FIT_NO_CODE;
        examine_on_gpu(examination, user, gpus[at], &verdicts[at]);
        if (analysis->gpu_count && gpu_is_tegra(gpus[at]) && verdicts[at].fit == FIT_USABLE)
            doubt_on_tegra(examination, user, gpus[at], driver ? driver : NO_MAX_VERSION);
    }
    /* A file that was not named may be one of several, each for other GPUs. */
    if (suits_no_gpu && was_named(examination->model, user))
        blame_kernels(examination, user, gpus[count - 1], &verdicts[count - 1], true)
            ->suits_no_gpu = true;
}
