#include "cli/run/plan_runtimes.h"

#include "base/config.h"
#include "cli/machine/dependencies.h"
#include "cli/machine/drivers.h"
#include "cli/machine/installed.h"
#include "cli/run/private_directory.h"
#include "cli/support/environment.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "image/identify.h"

#include <stdlib.h>
#include <string.h>

static const char *stand_in_of(const struct plan *plan, enum table table)
{
    return format("%s/cudashim/stand-in/%d.so", plan->libraries, table_major(table));
}

static const struct dependency *needed_runtime(const struct plan *plan, enum table table)
{
    FOR_EACH (const struct dependency, library, plan->loaded)
        if (strcmp(library->name, table_soname(table)) == 0 ||
            (library->file && library->file->table == table))
            return library;
    return NULL;
}

/* How many of the program's imports from that table are not in `runtime`. */
static size_t count_lacking(const struct plan *plan, enum table table, struct elf_file *runtime)
{
    size_t count = 0;
    FOR_EACH (const struct dependency, library, plan->loaded)
        if (library->file)
            FOR_EACH (const struct import, import, library->file->imports)
                count += import->table == table && !elf_file_exports(runtime, import->name);
    return count;
}

/* NVIDIA's own functions are better than bridges and stubs. CUDASHIM_RUNTIME has the last word, and
 * what `cudashim install` fetched never displaces the program's own. */
static struct elf_file *newer_runtime(const struct plan *plan, enum table table,
                                      struct elf_file *present, bool is_found)
{
    size_t fewest = count_lacking(plan, table, present);
    if (!fewest || config_paths(table) || !plan->preloads)
        return NULL;
    struct elf_file *best = NULL;
    FOR_EACH (struct elf_file, runtime, *installed_libraries_of(table)) {
        size_t lacking = count_lacking(plan, table, runtime);
        if (lacking < fewest && !(is_found && is_in_store(runtime->path)) &&
            real_library_release(runtime, table) > real_library_release(present, table)) {
            best = runtime;
            fewest = lacking;
        }
    }
    return best;
}

/* Last, where the loader has found nothing else. Only that library: the directory may hold more. */
static void put_link_on_path(enum table table, const char *target)
{
    struct list links = {0};
    links_add(&links, table_soname(table), target);
    const char *directory = private_directory_with(&links);
    if (directory)
        add_to_path("LD_LIBRARY_PATH", AT_END, directory);
}

/* A wheel of cudashim holds no links, and so lacks the installed directory. Through a link, a
 * stand-in cannot find the shim by its own run path. */
static void put_stand_in_on_path(const struct plan *plan, enum table table)
{
    const char *directory = format("%s/cudashim/runtime-%d", plan->libraries, table_major(table));
    if (elf_file_at(format("%s/%s", directory, table_soname(table)))) {
        add_to_path("LD_LIBRARY_PATH", AT_END, directory);
    } else {
        put_link_on_path(table, stand_in_of(plan, table));
        add_to_path("LD_LIBRARY_PATH", AT_END, plan->libraries);
    }
}

/* A stand-in is preloaded where it can be: that needs no link, and comes before any run path. */
static void add_stand_in(const struct plan *plan, enum table table)
{
    if (plan->preloads)
        plan_preload(plan, stand_in_of(plan, table));
    else
        put_stand_in_on_path(plan, table);
}

static void serve_needed(const struct plan *plan, enum table table, const struct dependency *needed)
{
    bool is_found = is_real_library(needed->file, table);
    const struct list *installed = is_found ? NULL : installed_libraries_of(table);
    struct elf_file *present = is_found           ? needed->file
                               : installed->count ? installed->items[0]
                                                  : NULL;
    struct elf_file *newer = present ? newer_runtime(plan, table, present, is_found) : NULL;
    if (newer) {
        log_line(LOG_WARN, CLIPPED " lacks functions that the program needs; using " CLIPPED,
                 present->path, newer->path);
        plan_preload(plan, absolute_path(newer->path));
    } else if (!is_found) {
        add_stand_in(plan, table);
    }
}

/* NVIDIA's wheels are found by the run paths of modules that the interpreter has yet to load. */
static const char *interpreters_wheel(const struct plan *plan, enum table table)
{
    const char *home = getenv("HOME");
    const char *prefixes[] = {plan->program ? format("%s/..", directory_of(plan->program)) : NULL,
                              getenv("VIRTUAL_ENV"), getenv("CONDA_PREFIX"),
                              home ? format("%s/.local", home) : NULL};
    const char *pattern =
        format("{,local/}lib/python3*/*-packages/nvidia/*/lib/%s", table_soname(table));
    for (size_t at = 0; at < sizeof prefixes / sizeof *prefixes; at++) {
        struct list paths = paths_matching(prefixes[at], pattern);
        FOR_EACH (const char, path, paths)
            if (is_real_library(elf_file_at(path), table))
                return absolute_path(elf_file_at(path)->path);
    }
    return NULL;
}

/* Lower is nearer to the user: the shim's own environment, a variable, then the default toolkit. */
static size_t distance_of(const struct plan *plan, enum table table)
{
    const char *path = ((struct elf_file *)installed_libraries_of(table)->items[0])->path;
    const char *roots[] = {plan->libraries, getenv("CONDA_PREFIX"), getenv("CUDA_PATH"),
                           getenv("CUDA_HOME"), "/usr/local/cuda/"};
    size_t distance = 0;
    while (distance < sizeof roots / sizeof *roots &&
           !(roots[distance] && *roots[distance] &&
             strncmp(path, roots[distance], strlen(roots[distance])) == 0))
        distance++;
    return distance;
}

/* One from a store needs no stand-in, since last-resort.so supplies it. */
static bool is_outside_stores(const struct plan *plan, enum table table)
{
    const struct list *found = installed_libraries_of(table);
    return found->count &&
           !(plan->preloads && is_in_store(((struct elf_file *)found->items[0])->path));
}

/* Where the interpreter has NVIDIA's wheels, its modules will load those, and one that the shim
 * finds is offered as it is. Otherwise a stand-in leaves the choice to the shim's search in that
 * process, which prefers what a module's own run path leads to. */
static void serve_one_major(const struct plan *plan)
{
    enum table nearest = TABLE_NONE;
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (is_outside_stores(plan, table) &&
            (nearest == TABLE_NONE || distance_of(plan, table) <= distance_of(plan, nearest)))
            nearest = table;
    if (nearest == TABLE_NONE)
        return;

    const char *wheel = NULL;
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++) {
        const char *path = interpreters_wheel(plan, table);
        if (path && wheel)
            return;
        if (path) {
            wheel = path;
            nearest = table;
        }
    }
    if (!wheel)
        put_stand_in_on_path(plan, nearest);
    else if (installed_libraries_of(nearest)->count)
        put_link_on_path(nearest, wheel);
}

/* For modules and children that come later. cuDNN's front end refuses to work where it can open two
 * majors, so unless CUDASHIM_RUNTIME asks for more, this adds one, and only where there is none. */
static void serve_later(const struct plan *plan, const bool is_served[LIBRARY_COUNT])
{
    bool has_any = false;
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++) {
        if (is_served[table] || dependency_find(plan->loaded.items[0], table_soname(table))->file)
            has_any = true;
        else if (config_paths(table) && installed_libraries_of(table)->count)
            put_stand_in_on_path(plan, table);
    }
    if (!has_any && !config_paths(TABLE_FIRST_RUNTIME))
        serve_one_major(plan);
}

/* The user's word holds, but a second major has a cost that is hard to trace. */
static void force_stand_in(const struct plan *plan, enum table table)
{
    for (enum table other = TABLE_FIRST_RUNTIME; other < LIBRARY_COUNT; other++) {
        const struct dependency *found =
            dependency_find(plan->loaded.items[0], table_soname(other));
        const struct dependency *own = dependency_find(plan->loaded.items[0], table_soname(table));
        const char *real =
            is_real_library(found->file, other) ? found->path : interpreters_wheel(plan, other);
        if (other != table && real && !own->file)
            log_line(LOG_WARN,
                     "--stand-in %d: the program can also open " CLIPPED ", and cuDNN's front end "
                     "refuses to work where it can open two majors",
                     table_major(table), real);
    }
    add_stand_in(plan, table);
}

/* Some programs open libcudart.so, a name that only a toolkit has. A toolkit that is on the path
 * keeps it, and among stand-ins the newest gets it. */
static void offer_link_names(const struct plan *plan)
{
    for (enum table table = LIBRARY_COUNT - 1; table > TABLE_DRIVER; table--)
        if (plan->forces_stand_in[table] &&
            !dependency_find(plan->loaded.items[0], "libcudart.so")->file)
            add_to_path("LD_LIBRARY_PATH", AT_END,
                        format("%s/cudashim/link-name-%d", plan->libraries, table_major(table)));
}

void plan_runtimes(const struct plan *plan)
{
    bool is_served[LIBRARY_COUNT] = {false};
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++) {
        const struct dependency *needed = needed_runtime(plan, table);
        is_served[table] = needed || plan->forces_stand_in[table];
        if (plan->forces_stand_in[table])
            force_stand_in(plan, table);
        else if (needed)
            serve_needed(plan, table, needed);
    }
    serve_later(plan, is_served);
    offer_link_names(plan);
}
