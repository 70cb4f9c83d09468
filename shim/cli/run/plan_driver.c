#include "cli/run/plan_driver.h"

#include "base/config.h"
#include "base/record.h"
#include "cli/machine/driver_choice.h"
#include "cli/machine/driver_trial.h"
#include "cli/machine/file_strings.h"
#include "cli/machine/program.h"
#include "cli/run/driver_directory.h"
#include "cli/support/environment.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"

#include <stdlib.h>
#include <string.h>

static struct elf_file *file_found(const struct plan *plan, const char *name)
{
    return dependency_find(driver_opener(&plan->loaded), name)->file;
}

/* An outer `run` may have put a front before it. A relative path would not survive a `cd`. */
static bool loader_gives(const struct plan *plan, const char *name, const struct driver *driver)
{
    const struct dependency *found = dependency_find(driver_opener(&plan->loaded), name);
    const struct driver *behind = found->file ? driver_at(found->path, "") : NULL;
    return behind && behind->file == driver->file && found->path[0] == '/';
}

/* For each of the driver's two names that the directory has. */
static bool loader_looks_first_in(const struct plan *plan, const char *directory)
{
    const char *names[] = {DRIVER_SONAME, DRIVER_LINK_NAME};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        const struct dependency *found = dependency_find(driver_opener(&plan->loaded), names[at]);
        if (elf_file_at(format("%s/%s", directory, names[at])) &&
            !(found->file && strcmp(directory_of(found->path), directory) == 0))
            return false;
    }
    return true;
}

/* As late as will do: an entry such as $ORIGIN/lib may lead a child to a driver of its own. Where
 * an RPATH comes first no place will do, and it takes the first. */
static void put_on_path(const struct plan *plan, const char *directory)
{
    if (loader_looks_first_in(plan, directory))
        return;
    struct list entries = path_entries("LD_LIBRARY_PATH");
    size_t good = 0, bad = entries.count + 1;
    while (good + 1 < bad) {
        size_t index = (good + bad) / 2;
        set_variable("LD_LIBRARY_PATH", path_with(entries, index, directory));
        *(loader_looks_first_in(plan, directory) ? &good : &bad) = index;
    }
    set_variable("LD_LIBRARY_PATH", path_with(entries, good, directory));
}

/* A library that is loaded already answers to its SONAME, whatever any run path says. */
static void offer(const struct plan *plan, const char *directory)
{
    const char *path = format("%s/" DRIVER_SONAME, directory);
    put_on_path(plan, directory);
    if (file_found(plan, DRIVER_SONAME) != elf_file_at(path))
        plan_preload(plan, path);
}

static const char *installed(const struct plan *plan, const char *path)
{
    return format("%s/cudashim/%s", plan->libraries, path);
}

/* With CUDASHIM_DRIVER set, the shim's search would take the first driver that it lists. */
static void name_first(const char *path)
{
    add_to_path(config_path_variable(TABLE_DRIVER), AT_START, path);
}

static void offer_stand_in(const struct plan *plan, struct driver_choice choice)
{
    const char *directory = NULL;
    if (choice.chosen && file_found(plan, DRIVER_SONAME) != choice.chosen->file)
        directory = directory_with_stand_in(choice.chosen, plan->libraries);
    offer(plan, directory ? directory : installed(plan, "driver"));
    if (choice.chosen && (config_paths(TABLE_DRIVER) || choice.chosen != choice.first))
        name_first(choice.chosen->path);
}

static const char *front_directory(const struct plan *plan, const struct driver *driver)
{
    return directory_with_front(driver, plan->libraries,
                                file_found(plan, DRIVER_SONAME) == driver->file);
}

static bool offer_front(const struct plan *plan, const struct driver *driver)
{
    const char *directory = front_directory(plan, driver);
    if (directory)
        offer(plan, directory);
    if (directory && config_paths(TABLE_DRIVER))
        name_first(format("%s/" DRIVER_SONAME, directory));
    return directory;
}

/* The variables may come from a machine that has no driver, such as a cluster's login node. */
static void withdraw_placeholder(const struct plan *plan)
{
    const struct dependency *found = dependency_find(driver_opener(&plan->loaded), DRIVER_SONAME);
    if (is_placeholder(found->file))
        remove_from_path("LD_LIBRARY_PATH", directory_of(found->path));
}

/* On another machine, or for another user, the directory may be out of reach. The loader then goes
 * on to that machine's driver, or failing that to the placeholder and so to the shim's search. */
static void lead_loader_to(const struct plan *plan, const struct driver *driver)
{
    bool finds_none = !file_found(plan, DRIVER_SONAME);
    const char *directory = directory_with_driver(driver);
    if (directory)
        offer(plan, directory);
    else
        plan_preload(plan, driver->path);
    if (finds_none && plan->preloads) {
        add_to_path("LD_LIBRARY_PATH", AT_END, installed(plan, "placeholder"));
        plan_preload(plan, own_preload("last-resort.so"));
    }
}

/* Some programs open libcuda.so, which may be absent or be the toolkit's link stub. A placeholder
 * with that SONAME leads to the driver of whichever machine it is on, and last-resort.so hides it
 * on a machine that has none. */
static void offer_link_name(const struct plan *plan, const struct driver *driver)
{
    const char *directory = plan->preloads ? NULL : private_directory_with_driver(driver);
    if (directory)
        put_on_path(plan, directory);
    plan_preload(plan, own_preload("link-name.so"));
    plan_preload(plan, own_preload("last-resort.so"));
}

static void offer_driver(const struct plan *plan, const struct driver *driver)
{
    withdraw_placeholder(plan);
    if (!loader_gives(plan, DRIVER_SONAME, driver))
        lead_loader_to(plan, driver);
    if (!loader_gives(plan, DRIVER_LINK_NAME, driver))
        offer_link_name(plan, driver);
    if (config_paths(TABLE_DRIVER))
        name_first(driver->path);
}

static void tell_activate_of_front(const struct plan *plan, const struct driver *driver)
{
    const char *directory = getenv(FRONT_VARIABLE) ? front_directory(plan, driver) : NULL;
    if (directory)
        set_variable(FRONT_VARIABLE, directory);
}

/* The status is 0 for a driver that starts, and was passed over for its age. */
static void record_choice(const struct plan *plan, struct driver_choice choice)
{
    if (!record_is_on() || !plan->program || !choice.first || !choice.chosen ||
        choice.chosen == choice.first)
        return;
    record_write(&(struct event_record){EVENT_DRIVER_REPLACED, .name = absolute_path(plan->program),
                                        .file = choice.chosen->path,
                                        .status = try_driver(choice.first->path, TRIAL_INIT).status,
                                        .driver = driver_release(choice.chosen)});
}

static void hand_on(const struct plan *plan, struct driver_choice choice)
{
    if (!plan->is_for_shell)
        consider_installed_drivers(&choice, &plan->loaded);
    if (choice.remark)
        log_line(choice.is_precaution ? LOG_INFO : LOG_WARN, "%s", choice.remark);
    record_choice(plan, choice);
    if (plan->forces_stand_in[TABLE_DRIVER]) {
        offer_stand_in(plan, choice);
    } else if (!choice.chosen) {
        offer(plan, installed(plan, plan->preloads ? "placeholder" : "driver"));
        plan_preload(plan, own_preload("last-resort.so"));
    } else {
        tell_activate_of_front(plan, choice.chosen);
        if (plan->preloads || !offer_front(plan, choice.chosen))
            offer_driver(plan, choice.chosen);
    }
}

/* A static runtime holds the driver's name too. */
static bool opens_driver_itself(const struct list *loaded)
{
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->file && (library->file->table != TABLE_NONE || library->file->imports.count))
            return true;
    const struct elf_file *program = ((struct dependency *)loaded->items[0])->file;
    return find_text(program, constants_of(program), "libcuda.so") >= 0;
}

void plan_driver(const struct plan *plan)
{
    struct driver_choice choice = choose_driver(&plan->loaded, plan->wants_compat);
    const struct dependency *picked = dependency_find(driver_opener(&plan->loaded), DRIVER_SONAME);

    /* The run path of an interpreter says little about its modules, which may have their own. Only
     * an RPATH reaches them, and that matters only where it leads to the wrong driver. */
    bool is_right = choice.chosen && choice.chosen->file == picked->file;
    if ((picked->found_by == FOUND_BY_RUNPATH ||
         (picked->found_by == FOUND_BY_RPATH && is_right)) &&
        !opens_driver_itself(&plan->loaded)) {
        struct plan for_modules = *plan;
        for_modules.loaded = program_libraries(NULL);
        hand_on(&for_modules, choose_driver(&for_modules.loaded, plan->wants_compat));
    } else {
        hand_on(plan, choice);
    }
}
