#include "cli/machine/driver_choice.h"

#include "base/config.h"
#include "base/status.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/installed.h"
#include "cli/machine/static_runtime.h"
#include "cli/support/output.h"
#include "image/identify.h"

#include <fnmatch.h>
#include <string.h>

static enum table runtime_table_of(const struct dependency *library)
{
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (strcmp(library->name, table_soname(table)) == 0 ||
            (library->file && library->file->table == table))
            return table;
    return TABLE_NONE;
}

/* The shim looks where its user would have: or where the runtime would, if that is all it calls. */
static const struct dependency *opener_for_shim(const struct dependency *user)
{
    const struct dependency *runtime = NULL;
    FOR_EACH (const struct import, import, user->file->imports) {
        if (import->table == TABLE_DRIVER)
            return user;
        if (!runtime && import->table != TABLE_NONE)
            runtime = dependency_find(user, table_soname(import->table));
    }
    return runtime && runtime->file ? runtime : user;
}

/* A library that dlopen is asked for is not looked for in the RUNPATH of the caller's program. */
const struct dependency *driver_opener(const struct list *loaded)
{
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->needed_by && strcmp(library->name, DRIVER_SONAME) == 0)
            return library->needed_by;
        else if (library->needed_by && strcmp(library->name, SHIM_SONAME) == 0)
            return opener_for_shim(library->needed_by);
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->file && runtime_table_of(library) != TABLE_NONE)
            return library;
    return loaded->items[0];
}

static const struct dependency *loaders_driver(const struct list *loaded)
{
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->file && library->file->table == TABLE_DRIVER)
            return library;
    return dependency_find(driver_opener(loaded), DRIVER_SONAME);
}

static int later(int one, int other)
{
    return one > other ? one : other;
}

/* The oldest driver on which the import is no stub, and gives no error 35. */
static int release_for_import(const struct import *import)
{
    if (import->function == FUNCTION_COUNT)
        return 0;
    enum function in_driver = function_facts[import->function].needs;
    unsigned served =
        FUNCTION_BRIDGED | (config_fallback() == FALLBACK_EMULATE ? FUNCTION_EMULATED : 0);
    int release = function_is_driver(in_driver) && !(function_facts[in_driver].flags & served)
                      ? function_since(TABLE_DRIVER, in_driver)
                      : 0;
    return later(release, table_major(import->table) * 1000);
}

/* A driver of an earlier major gives error 35. */
static int major_of_runtimes(const struct list *loaded)
{
    int major = 0;
    FOR_EACH (const struct dependency, library, *loaded) {
        major = later(major, table_major(runtime_table_of(library)));
        if (library->file)
            major = later(major, static_runtime_release(library->file) / 1000);
    }
    return major;
}

int driver_release_for(struct elf_file *file)
{
    int needed = later(table_major(file->table), static_runtime_release(file) / 1000) * 1000;
    FOR_EACH (const struct import, import, file->imports)
        needed = later(needed, release_for_import(import));
    return needed;
}

static int release_needed(const struct list *loaded)
{
    int needed = major_of_runtimes(loaded) * 1000;
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->file)
            needed = later(needed, driver_release_for(library->file));
    return needed;
}

static int trial_of(const struct driver *driver, enum trial_depth depth)
{
    return driver_matches_kernel_module(driver) ? 0 : try_driver(driver->path, depth).status;
}

/* A slow start is no reason to take a driver from a program. One that finds no device gives way
 * only to one that finds some, as a Linux driver does to WSL's. */
static bool cannot_start(int status)
{
    return status == STATUS_NO_DEVICE || status == STATUS_DRIVER_MISMATCH ||
           status == STATUS_NO_COMPAT_ON_DEVICE || status == STATUS_LINK_STUB ||
           status == TRIAL_CANNOT_LOAD || status == TRIAL_CRASHED;
}

/* A driver that could take the place of the one that the loader picks. */
struct driver_candidate {
    const struct driver *driver;
    int status; /* TRIAL_NOT_RUN until it is tried */
};

/* CUDASHIM_DRIVER lists all that may be used. */
static struct list candidates_besides(const struct driver *first, bool wants_compat)
{
    struct list candidates = {0};
    FOR_EACH (const struct driver, driver, *machine_drivers()) {
        if ((first && driver->file == first->file) ||
            (driver->is_compat && config_paths(TABLE_DRIVER) && !wants_compat) ||
            (driver->is_compat && !driver_suits_kernel_module(driver)))
            continue;
        list_add(&candidates, NEW(struct driver_candidate, driver, TRIAL_NOT_RUN));
    }
    return candidates;
}

static bool works(struct driver_candidate *candidate)
{
    if (candidate->status == TRIAL_NOT_RUN)
        candidate->status = trial_of(candidate->driver, TRIAL_CONTEXTS);
    return candidate->status == 0;
}

/* The newest that is of that release or later, and is not known to fail. */
static struct driver_candidate *newest_from(const struct list *candidates, int release)
{
    struct driver_candidate *newest = NULL;
    FOR_EACH (struct driver_candidate, candidate, *candidates) {
        bool may_work = candidate->status == 0 || candidate->status == TRIAL_NOT_RUN;
        if (may_work && driver_release(candidate->driver) >= release) {
            newest = candidate;
            release = driver_release(candidate->driver) + 1;
        }
    }
    return newest;
}

static const struct driver *first_that_works(const struct list *candidates)
{
    FOR_EACH (struct driver_candidate, candidate, *candidates)
        if (works(candidate))
            return candidate->driver;
    return NULL;
}

static void replace(struct driver_choice *choice, const char *path, const char *problem,
                    const struct driver *driver)
{
    choice->chosen = driver;
    choice->remark = format("%s %s; using %s", path, problem, driver->path);
}

static void add_remark(struct driver_choice *choice, const char *remark)
{
    choice->remark = choice->remark ? format("%s; %s", choice->remark, remark) : remark;
}

static void replace_if_too_old(struct driver_choice *choice, const struct list *candidates,
                               const struct list *loaded, bool wants_compat)
{
    int release = choice->chosen ? driver_release(choice->chosen) : 0;
    const char *failure = NULL;
    if (wants_compat && !(choice->chosen && fnmatch("*compat[-/_]*", choice->chosen->path, 0) == 0))
        failure = "--compat: no newer forward-compatibility driver for this kernel module is "
                  "installed; type `cudashim install compat`";
    int needed = !wants_compat && newest_from(candidates, release + 1) ? release_needed(loaded) : 0;
    if (needed <= release && !wants_compat)
        return;

    /* One of an earlier major than the program's would give error 35 too. */
    int oldest = later(needed / 1000 * 1000, release + 1);
    const char *cause =
        needed ? format("the program needs a CUDA %s driver", release_text(needed)) : "--compat";
    for (struct driver_candidate *candidate; (candidate = newest_from(candidates, oldest));) {
        if (works(candidate)) {
            choice->chosen = candidate->driver;
            choice->remark = format("%s: using %s (CUDA %s)", cause, candidate->driver->path,
                                    release_text(driver_release(candidate->driver)));
            return;
        }
        if (wants_compat || candidate->status != STATUS_NO_DEVICE)
            failure = format("%s, but %s %s", cause, candidate->driver->path,
                             trial_problem(candidate->status));
        if (candidate->status == TRIAL_NOT_RUN)
            break;
    }
    if (failure)
        add_remark(choice, failure);
}

/* The loader's driver if it is a real one, and otherwise the first that the shim's search meets. */
static const struct driver *first_driver(const struct dependency *picked)
{
    const struct list *drivers = machine_drivers();
    const struct driver *driver = picked ? driver_at(picked->path, "the loader") : NULL;
    if (!driver && drivers->count && !((struct driver *)drivers->items[0])->is_compat)
        driver = drivers->items[0];
    return driver;
}

struct driver_choice choose_driver(const struct list *loaded, bool wants_compat)
{
    const struct dependency *picked = loaders_driver(loaded);
    if (!picked->file || config_paths(TABLE_DRIVER))
        picked = NULL;
    const struct driver *first = first_driver(picked), *other;
    struct driver_choice choice = {.first = first, .chosen = first};
    struct list candidates = candidates_besides(first, wants_compat);
    int status = first && candidates.count ? trial_of(first, TRIAL_INIT) : 0;
    bool is_no_driver = picked && !driver_at(picked->path, "") && !is_stand_in(picked->file) &&
                        !is_front(picked->file);

    if (cannot_start(status) && (other = first_that_works(&candidates)))
        replace(&choice, first->path, trial_problem(status), other);
    else if (is_no_driver && (other = first ? first : first_that_works(&candidates)))
        replace(&choice, picked->path, why_not_a_driver(picked->file), other);
    replace_if_too_old(&choice, &candidates, loaded, wants_compat);
    return choice;
}

void consider_installed_drivers(struct driver_choice *choice, const struct list *loaded)
{
    int release = choice->chosen ? driver_release(choice->chosen) : 0;
    int next_major = (release / 1000 + 1) * 1000;
    if (!release || table_of_major(next_major / 1000) == TABLE_NONE || choice->chosen->is_compat)
        return;
    struct list candidates = candidates_besides(choice->chosen, false), installed = {0};
    int major = major_of_runtimes(loaded);
    if (major * 1000 > release && !choice->remark && !config_paths(TABLE_DRIVER) &&
        !newest_from(&candidates, major * 1000))
        choice->remark = format("the program needs a CUDA %d driver, and this one is %s; type "
                                "`cudashim install compat`",
                                major, release_text(release));
    FOR_EACH (const struct driver_candidate, candidate, candidates)
        if (candidate->driver->is_installed && !release_needed(loaded))
            list_add(&installed, candidate);
    struct driver_candidate *candidate = newest_from(&installed, next_major);
    while (candidate && !works(candidate))
        candidate = candidate->status == TRIAL_NOT_RUN ? NULL : newest_from(&installed, next_major);
    if (!candidate)
        return;
    choice->chosen = candidate->driver;
    choice->is_precaution = !choice->remark;
    add_remark(choice,
               format("the driver is for CUDA %s: using %s (CUDA %s)", release_text(release),
                      candidate->driver->path, release_text(driver_release(candidate->driver))));
}
