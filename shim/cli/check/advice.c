#include "cli/check/advice.h"

#include "cli/check/contents.h"
#include "cli/check/explain.h"
#include "cli/check/install.h"
#include "cli/check/phrases.h"
#include "cli/check/settings.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "image/identify.h"

static void add_step(struct list *steps, const char *text, const char *command)
{
    list_add(steps, NEW(struct step, text, command));
}

/* NULL unless one process has all of those causes. */
static const char *command_for(const struct list *causes)
{
    const struct scene *scene = ((struct cause *)causes->items[0])->scene;
    FOR_EACH (const struct cause, cause, *causes)
        if (cause->scene != scene || cause->is_in_several_scenes)
            return NULL;
    return scene->command;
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
    const struct scene *scene = NULL;
    struct list first = {0}, modules = {0};
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (cause->kind == CAUSE_IMPORT_ORDER) {
            scene = cause->scene;
            list_add(&first, cause->detail);
            list_add(&modules, cause->detail);
        }
    if (!scene)
        return;
    FOR_EACH (const char, module, scene->modules)
        if (strcmp(module, first.items[0]) != 0)
            list_add(&modules, module);
    add_step(steps, format("Import %s first", all_of(&first)), import_command(scene, &modules));
}

static void advise_libraries(struct list *steps, const struct analysis *analysis)
{
    struct list causes = {0}, names = {0}, others = {0};
    const struct cause *with_other_major = NULL;
    FOR_EACH (const struct cause, cause, analysis->causes) {
        bool is_of_library = cause->kind == CAUSE_MISSING_LIBRARY ||
                             cause->kind == CAUSE_OLD_LIBRARY || cause->kind == CAUSE_WRONG_LIBRARY;
        const struct nvidia_library *library =
            is_of_library ? nvidia_library_named(cause->name) : NULL;
        if (!is_of_library || is_cured_in_place(cause) ||
            (library && library->ships == WITH_DRIVER))
            continue;
        if (is_supposed(&analysis->question, cause->table)) {
            int floor = analysis->floors[cause->table], major = table_major(cause->table);
            add_step(steps,
                     format("%s the CUDA %s runtime, or a later %d.x",
                            cause->has ? "Upgrade to" : "Install",
                            release_text(floor ? floor : major * 1000), major),
                     NULL);
        } else if (is_installable(cause)) {
            list_add(&causes, cause);
            list_add(&names, format("%s%s", cause->kind == CAUSE_OLD_LIBRARY ? "a newer " : "",
                                    cause->name));
        } else {
            list_add(&others, cause->name);
        }
        if (cause->kind == CAUSE_MISSING_LIBRARY && !with_other_major &&
            names_a_runtime(cause->name) && other_major_of(analysis, cause))
            with_other_major = cause;
    }
    if (causes.count)
        add_step(steps, format("Install %s", all_of(&names)), install_command(&causes));
    if (with_other_major)
        add_step(steps,
                 format("Or get a build of %s for CUDA %d, which is the major that is here",
                        member_name(with_other_major->scene, with_other_major->user),
                        soname_major(other_major_of(analysis, with_other_major))),
                 NULL);
    if (others.count)
        add_step(steps,
                 format("Install %s, or add %s to LD_LIBRARY_PATH", all_of(&others),
                        others.count > 1 ? "their directories" : "its directory"),
                 NULL);
}

static void advise_driver(struct list *steps, const struct analysis *analysis)
{
    int has = 0, needs = 0;
    bool is_at_fault = false, fails = false;
    FOR_EACH (const struct cause, cause, analysis->causes) {
        const struct nvidia_library *library =
            cause->name ? nvidia_library_named(cause->name) : NULL;
        if (!library || library->ships != WITH_DRIVER || is_cured_in_place(cause))
            continue;
        is_at_fault = true;
        fails |= cause->kind == CAUSE_DRIVER_FAILS && !is_link_stub(cause->library->file);
        has = cause->has > has ? cause->has : has;
        needs = cause->needs > needs ? cause->needs : needs;
    }
    if (!is_at_fault)
        return;
    needs = analysis->floors[TABLE_DRIVER] > needs ? analysis->floors[TABLE_DRIVER] : needs;
    needs = needs ? needs : OLDEST_LISTED_DRIVER;
    if (fails)
        add_step(steps,
                 "Use the driver library that came with the kernel module, or reboot if the driver "
                 "was just upgraded. To see both",
                 format("%s info", own_command()));
    else if (has >= needs)
        add_step(steps, "Upgrade the NVIDIA driver", NULL);
    else
        add_step(steps,
                 format("%s an NVIDIA driver for %s or later%s", has ? "Upgrade to" : "Install",
                        driver_text(needs),
                        has ? format(". On a data-centre GPU, NVIDIA's forward-compatibility "
                                     "package (cuda-compat-%d-%d, or conda's cuda-compat) does "
                                     "instead, with `cudashim run --compat`",
                                     RELEASE_PARTS(needs))
                            : ""),
                 NULL);
}

static void advise_rebuild(struct list *steps, const struct analysis *analysis)
{
    struct list gpus = {0};
    const char *flags = "";
    FOR_EACH (const struct cause, cause, analysis->causes) {
        if (cause->kind == CAUSE_UNLINKED)
            add_step(steps, "Link the files that call CUDA with -lcuda, -lcudart or -lcudashim",
                     NULL);
        if (cause->kind != CAUSE_NO_CODE)
            continue;
        const char *gpu = cause->names.items[0];
        list_add(&gpus, gpu);
        flags = format("%s%s-gencode arch=compute_%s,code=%s", flags, *flags ? " " : "",
                       gpu + strlen("sm_"), gpu);
    }
    if (gpus.count)
        add_step(steps, format("Get a build for %s, or build it again after", all_of(&gpus)),
                 format("export NVCC_APPEND_FLAGS=%s", quoted(flags)));
}

struct list steps_for(const struct analysis *analysis)
{
    struct list steps = {0};
    advise_settings(&steps, analysis);
    advise_import_order(&steps, analysis);
    advise_libraries(&steps, analysis);
    advise_driver(&steps, analysis);
    advise_rebuild(&steps, analysis);
    struct step with_shim = step_with_shim(analysis);
    if (with_shim.text)
        add_step(&steps, with_shim.text, with_shim.command);
    return steps;
}
