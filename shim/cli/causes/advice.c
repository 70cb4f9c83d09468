#include "cli/causes/advice.h"

#include "base/config.h"
#include "cli/causes/explain.h"
#include "cli/causes/install.h"
#include "cli/causes/settings.h"
#include "cli/machine/gpu_support.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "image/identify.h"

static void add_step(struct list *steps, const char *text, const char *command)
{
    list_add(steps, NEW(struct step, text, command, NULL));
}

static void add_whole_step(struct list *steps, struct step step)
{
    if (step.text)
        list_add(steps, NEW(struct step, step.text, step.command, step.then));
}

/* NULL unless one process has all of those causes. */
static const char *command_for(const struct list *causes)
{
    const struct process_model *model = ((struct cause *)causes->items[0])->model;
    FOR_EACH (const struct cause, cause, *causes)
        if (cause->model != model || cause->is_in_several_processes)
            return NULL;
    return model->command;
}

static bool is_cured_in_place(const struct cause *cause)
{
    return cause->better || (!cause->lacks_shim && cause_is_served(cause));
}

/* A copy off the path that is too old is no cure. */
static bool is_outdated(const struct analysis *analysis, const struct cause *cause)
{
    FOR_EACH (const struct cause, other, analysis->causes)
        if (cause->kind == CAUSE_OFF_PATH && other->kind == CAUSE_OLD_LIBRARY && other->library &&
            other->library == cause->library && cause->names.count == 1)
            return true;
    return false;
}

static void advise_settings(struct list *steps, const struct analysis *analysis)
{
    struct settings settings = {0};
    struct list cured = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (is_cured_by_settings(cause) && !is_outdated(analysis, cause) &&
            (cause->lacks_shim || !cause_is_served(cause))) {
            settings_prefer(&settings, cause, cause->better);
            list_add(&cured, cause);
        }
    if (!cured.count)
        return;
    bool is_one = settings.preloads.count + settings.directories.count == 1;
    add_step(steps,
             format("Use the %s already installed%s", is_one ? "copy that is" : "copies that are",
                    cured.count < analysis->causes.count ? ", which cures a part" : ""),
             with_settings(&settings, command_for(&cured)));
}

static void advise_import_order(struct list *steps, const struct analysis *analysis)
{
    const struct process_model *model = NULL;
    struct list first = {0}, modules = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (cause->kind == CAUSE_IMPORT_ORDER) {
            model = cause->model;
            list_add(&first, cause->detail);
            list_add(&modules, cause->detail);
        }
    if (!model)
        return;
    FOR_EACH (const char, module, model->modules)
        if (strcmp(module, first.items[0]) != 0)
            list_add(&modules, module);
    add_step(steps, format("Import %s first", all_of(&first)), import_command(model, &modules));
}

/* `run` supplies an installed library only where the loader finds no copy. So for one that is too
 * old, the next report says how to put the new copy first. */
static void advise_installing(struct list *steps, const struct analysis *analysis,
                              const struct list *causes)
{
    struct list names = {0};
    const char *parts = NULL;
    bool must_displace = false;
    FOR_EACH (const struct cause, cause, *causes) {
        const char *name = installable_name(cause);
        list_add(&names, format("%s%s", cause->kind >= CAUSE_OLD_LIBRARY ? "a newer " : "", name));
        parts = parts ? format("%s %s", parts, quoted(name)) : quoted(name);
        must_displace |= cause->kind != CAUSE_MISSING_LIBRARY;
    }
    struct step step = step_to_install(
        analysis,
        format("Install %s%s", all_of(&names),
               must_displace ? ", and then ask again for the line that puts it first" : ""),
        parts, "", command_for(causes));
    step.then = must_displace ? NULL : step.then;
    add_whole_step(steps, step);
}

static void advise_libraries(struct list *steps, const struct analysis *analysis)
{
    struct list pinned = {0}, installable = {0}, others = {0};
    const struct cause *with_other_major = NULL;
    FOR_EACH (const struct cause, cause, analysis->causes) {
        bool is_of_library = cause->kind == CAUSE_MISSING_LIBRARY ||
                             cause->kind == CAUSE_OLD_LIBRARY ||
                             cause->kind == CAUSE_WRONG_LIBRARY || cause->kind == CAUSE_OLD_JITLINK;
        if (!is_of_library || is_cured_in_place(cause) || ships_with_driver(cause->name))
            continue;
        if (is_supposed(&analysis->question, cause->table)) {
            int floor = analysis->floors[cause->table], major = table_major(cause->table);
            add_step(steps,
                     format("%s the CUDA %s runtime, or a later %d.x",
                            cause->has ? "Upgrade to" : "Install",
                            release_text(floor ? floor : major * 1000), major),
                     NULL);
        } else if (pin_of(cause)) {
            list_add(&pinned, cause);
        } else if (installable_name(cause)) {
            list_add(&installable, cause);
        } else {
            list_add(&others, cause->name);
        }
        if (cause->kind == CAUSE_MISSING_LIBRARY && !with_other_major &&
            names_a_runtime(cause->name) && other_major_of(analysis, cause))
            with_other_major = cause;
    }
    if (pinned.count)
        add_whole_step(steps, step_to_reinstall(&pinned));
    if (installable.count)
        advise_installing(steps, analysis, &installable);
    if (with_other_major)
        add_step(steps,
                 format("Or get a build of %s for CUDA %d, which is the major that is here",
                        owner_name(with_other_major->model, with_other_major->user),
                        soname_major(other_major_of(analysis, with_other_major))),
                 NULL);
    if (others.count)
        add_step(steps,
                 format("Install %s, or add %s to LD_LIBRARY_PATH", all_of(&others),
                        others.count > 1 ? "their directories" : "its directory"),
                 NULL);
}

/* `run` takes an installed driver by itself where it is of a later major than the machine's, or
 * where the program's own files show the need. */
static void advise_compat(struct list *steps, const struct analysis *analysis,
                          const struct cause *cause)
{
    bool is_taken = cause->needs / 1000 > cause->has / 1000 ||
                    (cause->model->inputs.program && !is_opened_later(cause));
    add_whole_step(steps,
                   step_to_install(analysis,
                                   "On a data-centre GPU, install NVIDIA's "
                                   "forward-compatibility driver, which needs no root",
                                   "compat", is_taken ? "" : " --compat",
                                   cause->is_in_several_processes ? NULL : cause->model->command));
}

static void advise_newer_driver(struct list *steps, const struct analysis *analysis, int has,
                                int needs)
{
    const struct cause *worst = NULL;
    FOR_EACH (const struct cause, cause, analysis->causes)
        if ((cause->kind == CAUSE_DRIVER_MAJOR || cause->kind == CAUSE_OLD_DRIVER) &&
            !is_cured_in_place(cause) && (!worst || cause->needs > worst->needs))
            worst = cause;
    if (worst && has)
        advise_compat(steps, analysis, worst);
    if (worst && worst->kind == CAUSE_DRIVER_MAJOR && table_of_major(has / 1000) != TABLE_NONE)
        add_step(steps, older_build_text(worst), NULL);
    add_step(steps,
             format("%s an NVIDIA driver for %s or later", has ? "Upgrade to" : "Install",
                    driver_text(needs)),
             NULL);
}

const char *container_step(const struct analysis *analysis)
{
    return format("Start this container with %s, which gives it the host's driver and GPUs",
                  analysis->container_option);
}

static void advise_driver(struct list *steps, const struct analysis *analysis)
{
    int has = 0, needs = 0;
    bool is_at_fault = false, is_absent = false, fails = false;
    struct list parts = {0};
    FOR_EACH (const struct cause, cause, analysis->causes) {
        if (!cause->name || !ships_with_driver(cause->name) || is_cured_in_place(cause))
            continue;
        if (cause->kind == CAUSE_MISSING_LIBRARY && cause->table == TABLE_NONE &&
            has_provider(analysis, TABLE_DRIVER)) {
            list_add(&parts, cause->name);
            continue;
        }
        if (cause->kind == CAUSE_UNSUPPORTED_GPU && !cause->needs) {
            add_step(steps,
                     format("For sm_%d, keep a driver for %s or earlier", cause->gpu,
                            driver_text(last_driver_for(cause->gpu))),
                     NULL);
            return;
        }
        is_at_fault = true;
        is_absent |= cause->kind == CAUSE_MISSING_LIBRARY;
        fails |= cause->kind == CAUSE_DRIVER_FAILS && !is_link_stub(cause->library->file);
        has = cause->has > has ? cause->has : has;
        needs = cause->needs > needs ? cause->needs : needs;
    }
    if (parts.count)
        add_step(steps,
                 format("Install the rest of NVIDIA's driver, for %s. A container gets that with "
                        "NVIDIA_DRIVER_CAPABILITIES=all",
                        all_of(&parts)),
                 NULL);
    if (!is_at_fault)
        return;
    needs = analysis->floors[TABLE_DRIVER] > needs ? analysis->floors[TABLE_DRIVER] : needs;
    needs = needs ? needs : OLDEST_LISTED_DRIVER;
    for (size_t at = 0; !fails && at < analysis->gpu_count; at++)
        if (needs > last_driver_for(analysis->gpus[at]))
            return;
    if (is_absent && analysis->container_option)
        add_step(steps, container_step(analysis), NULL);
    else if (fails)
        add_step(steps,
                 "Use the driver library that came with the kernel module, or reboot if the driver "
                 "was just upgraded. To see both",
                 format("%s info", own_command()));
    else if (has >= needs)
        add_step(steps, "Upgrade the NVIDIA driver", NULL);
    else
        advise_newer_driver(steps, analysis, has, needs);
}

/* The first of the GPUs in question that a toolkit of that major no longer builds for; or 0. */
static int gpu_dropped_by(const struct analysis *analysis, int major)
{
    for (size_t at = 0; at < analysis->gpu_count; at++)
        if (last_toolkit_for(analysis->gpus[at]) < major * 1000)
            return analysis->gpus[at];
    return 0;
}

/* A file's PTX and its runtime each tell its toolkit. */
static int toolkit_major_of(const struct cause *cause)
{
    struct elf_file *file = cause->user->file;
    int major = runtime_major_of(file);
    FOR_EACH (const struct target, target, contents_of(file)->kernels.targets)
        major = target->ptx_version ? driver_of_ptx_version(target->ptx_version) / 1000 : major;
    return cause->kind == CAUSE_DRIVER_MAJOR ? cause->needs / 1000 : major;
}

static const char *toolkits_for(int gpu)
{
    int last = last_toolkit_for(gpu), first = first_release_for(gpu);
    if (last != NO_MAX_VERSION)
        return first ? format("CUDA %s to %s", release_text(first), release_text(last))
                     : format("CUDA %s or earlier", release_text(last));
    return format("CUDA %s or later", release_text(first ? first : OLDEST_LISTED_DRIVER));
}

/* Returns whether the build is for a toolkit that has dropped the GPU, which no driver can cure. */
static bool advise_rebuild(struct list *steps, const struct analysis *analysis)
{
    struct list gpus = {0}, packaged = {0};
    const char *flags = "";
    FOR_EACH (const struct cause, cause, analysis->causes) {
        if (cause->kind == CAUSE_UNLINKED)
            add_step(steps, "Link the files that call CUDA with -lcuda, -lcudart or -lcudashim",
                     NULL);
        if (cause->kind != CAUSE_NO_CODE && cause->kind != CAUSE_DRIVER_MAJOR)
            continue;
        int major = toolkit_major_of(cause), dropped = gpu_dropped_by(analysis, major);
        if (dropped) {
            add_step(steps,
                     format("Get a build for CUDA %d: CUDA %d has dropped sm_%d GPUs, so neither a "
                            "newer driver nor a flag of its nvcc helps",
                            last_toolkit_for(dropped) / 1000, major, dropped),
                     NULL);
            return true;
        }
        if (cause->kind != CAUSE_NO_CODE)
            continue;
        const char *gpu = format("sm_%d (%s)", cause->gpu, toolkits_for(cause->gpu));
        bool is_packaged =
            package_of(cause->user->path) || contents_of(cause->user->file)->is_nvidias;
        if (!is_packaged && !list_has_text(&gpus, gpu))
            flags = format("%s%s-gencode arch=compute_%d,code=sm_%d", flags, *flags ? " " : "",
                           cause->gpu, cause->gpu);
        list_add_text_once(is_packaged ? &packaged : &gpus, gpu);
    }
    if (packaged.count)
        add_step(steps,
                 format("Install a build of the package that has code for %s", all_of(&packaged)),
                 NULL);
    if (gpus.count)
        add_step(steps, format("Get a build for %s, or build it again after", all_of(&gpus)),
                 format("export NVCC_APPEND_FLAGS=%s", quoted(flags)));
    return false;
}

/* It comes after a proper build, since it may give wrong results. */
static void advise_retargeting(struct list *steps, const struct analysis *analysis)
{
    const struct cause *with_ptx = NULL, *without = NULL;
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (cause->kind == CAUSE_NO_CODE)
            *(can_be_retargeted(cause->user->file, cause->targets) ? &with_ptx : &without) = cause;
    if (without)
        add_step(steps,
                 format("Nothing but another build can help %s: %s",
                        short_path(without->user->path),
                        contents_of(without->user->file)->is_nvidias
                            ? "the shim does not retarget NVIDIA's libraries"
                            : "it has no PTX that could be retargeted"),
                 NULL);
    else if (with_ptx && !config_retargets())
        add_step(steps,
                 "Failing that, try its PTX for another GPU on this one. Host code may expect "
                 "other kernels, so check the results",
                 under_shim(" --retarget", with_ptx->model->command));
}

/* ptxas gives the code of a native build, so it comes before lowering, which only may work. */
static void advise_compiler(struct list *steps, const struct analysis *analysis)
{
    struct list causes = {0};
    bool is_required = false;
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (would_gain_by_compiler(cause)) {
            list_add(&causes, cause);
            is_required |= cause->needs_compiler;
        }
    if (!causes.count)
        return;
    const char *text = format("Install NVIDIA's compiler, which %s",
                              is_required ? "the shim needs for these kernels"
                                          : "gives the shim the code of a native build");
    add_whole_step(steps, step_to_install(analysis, text, "compiler", "", command_for(&causes)));
}

/* Steps that need no root come first. */
struct list steps_for_causes(const struct analysis *analysis)
{
    struct list steps = {0}, rebuilds = {0};
    bool is_gpu_dropped = advise_rebuild(&rebuilds, analysis);
    advise_retargeting(&rebuilds, analysis);
    if (is_gpu_dropped)
        return rebuilds;
    advise_import_order(&steps, analysis);
    advise_settings(&steps, analysis);
    advise_libraries(&steps, analysis);
    advise_compiler(&steps, analysis);
    add_whole_step(&steps, step_with_shim(analysis));
    list_add_all(&steps, rebuilds);
    advise_driver(&steps, analysis);
    return steps;
}

/* An import alone compiles no kernel, and opens few of the libraries that real work does. */
static void advise_watching(struct list *steps, const struct process_model *model)
{
    const char *command = model->inputs.program ? model->command
                          : model->command      ? format("%s YOUR_SCRIPT.py", python_command(model))
                                                : ANY_COMMAND;
    add_step(steps,
             format("To find out, watch a run%s. If it fails, the steps after this one apply to it",
                    model->inputs.program ? "" : " of your own, which does real work on the GPU"),
             format("%s why -- %s", own_command(), command));
}

struct list steps_for(const struct analysis *analysis)
{
    bool has_open_cause = false;
    FOR_EACH (const struct cause, cause, analysis->causes)
        has_open_cause |= !cause_is_cured(cause);
    if (has_open_cause || !analysis->doubts.count)
        return steps_for_causes(analysis);
    struct analysis if_they_fail = *analysis;
    if_they_fail.causes = analysis->doubts;
    struct list steps = {0};
    advise_watching(&steps, ((struct cause *)analysis->doubts.items[0])->model);
    list_add_all(&steps, steps_for_causes(&if_they_fail));
    return steps;
}
