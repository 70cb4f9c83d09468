#include "cli/run/plan_driver.h"

#include "base/config.h"
#include "cli/machine/driver_choice.h"
#include "cli/machine/file_strings.h"
#include "cli/machine/program.h"
#include "cli/run/private_directory.h"
#include "cli/support/environment.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "entries/front.h"
#include "image/identify.h"

#include <fnmatch.h>
#include <string.h>

/* The newest front that exports nothing that the driver lacks. NULL where none is of use. */
static const char *front_for(const struct plan *plan, const struct driver *driver)
{
    int first_lacking = NO_MAX_VERSION, release = 0;
    bool lacks_emulated = false;
    for (enum function function = 0; function_is_driver(function); function++) {
        bool is_emulated = function_facts[function].flags & FUNCTION_EMULATED;
        int since = function_since(TABLE_DRIVER, function);
        if ((!is_emulated && !is_front_function(function)) ||
            elf_file_exports(driver->file, function_name(function)))
            continue;
        lacks_emulated |= is_emulated;
        if (!is_emulated && since < first_lacking)
            first_lacking = since;
    }
    static const int releases[] = {FRONT_RELEASES};
    for (size_t at = 0; at < sizeof releases / sizeof *releases; at++)
        if (releases[at] < first_lacking && releases[at] > release)
            release = releases[at];
    if (!release || config_fallback() == FALLBACK_STUB)
        return NULL;
    return format("%s/cudashim/front/%s%s.so", plan->libraries, release_text(release),
                  lacks_emulated && config_fallback() == FALLBACK_EMULATE ? "-emulate" : "");
}

/* What the driver opens itself, which it may look for beside the link that it was loaded by; and
 * where the loader would not find them, the rest of its package. Never the whole directory, which
 * may hold anything, such as another libstdc++. */
static void link_what_lies_beside(struct list *links, const struct driver *driver, bool is_picked)
{
    const char *pattern =
        is_picked ? "lib@(nvidia-@(ptxjit|nvvm|gpucomp|tileiras|pkcs11)|cudadebugger|dxcore)*"
                  : "lib@(nvidia-|nvcuvid|nvoptix|nvcuextend|nvrm_|cudadebugger|dxcore)*";
    const char *directory = directory_of(driver->path);
    struct list beside = paths_matching(directory, "lib[cdn][uxv]*.so*");
    FOR_EACH (const char, path, beside)
        if (fnmatch(pattern, file_name_of(path), FNM_EXTMATCH) == 0)
            links_add(links, file_name_of(path), path);
    struct list files = {0};
    list_add(&files, driver->file);
    FOR_EACH (const struct elf_file, file, files)
        FOR_EACH (const char, name, file->needed) {
            const char *path = format("%s/%s", directory, name);
            if (has_prefix(name, "libnv") && !strchr(name, '/') && elf_file_at(path) &&
                list_add_once(&files, elf_file_at(path)))
                links_add(links, name, path);
        }
}

static struct elf_file *file_found(const struct plan *plan, const char *name)
{
    return dependency_find(driver_opener(&plan->loaded), name)->file;
}

static bool loader_looks_first_in(const struct plan *plan, const char *directory, const char *name)
{
    const struct dependency *found = dependency_find(driver_opener(&plan->loaded), name);
    return found->file && strcmp(directory_of(found->path), directory) == 0;
}

/* As late as will do: an entry such as $ORIGIN/lib may lead a child to a driver of its own. Returns
 * false where no place will do, because an RPATH comes first. */
static bool put_on_path(const struct plan *plan, const char *directory)
{
    if (loader_looks_first_in(plan, directory, DRIVER_SONAME))
        return true;
    struct list entries = path_entries("LD_LIBRARY_PATH");
    size_t good = 0, bad = entries.count + 1;
    while (good + 1 < bad) {
        size_t index = (good + bad) / 2;
        set_variable("LD_LIBRARY_PATH", path_with(entries, index, directory));
        bool is_first = loader_looks_first_in(plan, directory, DRIVER_SONAME) &&
                        loader_looks_first_in(plan, directory, DRIVER_LINK_NAME);
        *(is_first ? &good : &bad) = index;
    }
    set_variable("LD_LIBRARY_PATH", path_with(entries, good, directory));
    return loader_looks_first_in(plan, directory, DRIVER_SONAME);
}

/* A library that is loaded already answers to its SONAME, whatever any run path says. */
static void offer(const struct plan *plan, const char *directory)
{
    if (!put_on_path(plan, directory))
        plan_preload(plan, format("%s/" DRIVER_SONAME, directory));
}

/* A private directory in which both of the driver's names lead to `target`. NULL if none can be
 * made. */
static const char *directory_for(const struct plan *plan, const struct driver *driver,
                                 const char *target, struct list links)
{
    link_what_lies_beside(&links, driver, file_found(plan, DRIVER_SONAME) == driver->file);
    links_add(&links, DRIVER_LINK_NAME, target);
    links_add(&links, DRIVER_SONAME, target);
    return private_directory_with(&links);
}

/* With CUDASHIM_DRIVER set, the shim's search would take the first driver that it lists. */
static void name_first(const char *path)
{
    add_to_path(config_path_variable(TABLE_DRIVER), AT_START, path);
}

static void offer_stand_in(const struct plan *plan, struct driver_choice choice)
{
    const char *directory = NULL;
    if (choice.chosen && file_found(plan, DRIVER_SONAME) != choice.chosen->file) {
        struct list links = {0};
        links_add(&links, SHIM_SONAME, format("%s/" SHIM_SONAME, plan->libraries));
        directory = directory_for(plan, choice.chosen,
                                  format("%s/cudashim/stand-in/0.so", plan->libraries), links);
    }
    offer(plan, directory ? directory : format("%s/cudashim/driver", plan->libraries));
    if (choice.chosen && (config_paths(TABLE_DRIVER) || choice.chosen != choice.first))
        name_first(choice.chosen->path);
}

static bool offer_front(const struct plan *plan, const struct driver *driver)
{
    struct list links = {0};
    links_add(&links, FRONT_DRIVER_LINK, driver->path);
    const char *front = front_for(plan, driver);
    const char *directory = front ? directory_for(plan, driver, front, links) : NULL;
    if (directory)
        offer(plan, directory);
    if (directory && config_paths(TABLE_DRIVER))
        name_first(format("%s/" DRIVER_SONAME, directory));
    return directory;
}

static void offer_driver(const struct plan *plan, const struct driver *driver)
{
    bool is_picked = file_found(plan, DRIVER_SONAME) == driver->file;
    if (is_picked && file_found(plan, DRIVER_LINK_NAME) == driver->file)
        return;
    const char *directory = directory_for(plan, driver, driver->path, (struct list){0});
    if (directory) {
        offer(plan, directory);
    } else if (!is_picked) {
        if (strcmp(file_name_of(driver->path), DRIVER_SONAME) == 0)
            add_to_path("LD_LIBRARY_PATH", AT_START, directory_of(driver->path));
        if (file_found(plan, DRIVER_SONAME) != driver->file)
            plan_preload(plan, driver->path);
    }
    if (config_paths(TABLE_DRIVER))
        name_first(driver->path);
}

static void hand_on(const struct plan *plan, struct driver_choice choice)
{
    if (choice.remark)
        log_line(LOG_WARN, "%s", choice.remark);
    if (!choice.chosen || plan->forces_stand_in[TABLE_DRIVER])
        offer_stand_in(plan, choice);
    else if (!offer_front(plan, choice.chosen))
        offer_driver(plan, choice.chosen);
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
