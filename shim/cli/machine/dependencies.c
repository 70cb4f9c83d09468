#include "cli/machine/dependencies.h"

#include "base/mapped_file.h"
#include "cli/machine/loader_places.h"
#include "cli/support/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct path_walk {
    const char *name;
    bool (*visit)(const char *path, void *context);
    void *context;
    unsigned number;
    enum found_by stage;
    const struct dependency *run_path_owner;
};

static bool try_directories(struct path_walk *walk, enum found_by stage, struct list directories)
{
    walk->stage = stage;
    FOR_EACH (struct directory, directory, directories) {
        if (directory->latest_walk == walk->number)
            continue;
        directory->latest_walk = walk->number;
        FOR_EACH (const char, place, directory->places) {
            char path[PATH_MAX];
            if (snprintf(path, sizeof path, "%s/%s", place, walk->name) < PATH_MAX &&
                walk->visit(path, walk->context))
                return true;
        }
    }
    return false;
}

/* An RPATH also serves the libraries below its owner, and the program's serves every library. */
static bool try_rpaths(struct path_walk *walk, const struct dependency *asker)
{
    const struct dependency *program = asker->program;
    for (; asker; asker = asker->needed_by ? asker->needed_by : asker == program ? NULL : program) {
        walk->run_path_owner = asker;
        if (asker->file->rpath && try_directories(walk, FOUND_BY_RPATH, asker->run_path))
            return true;
    }
    return false;
}

/* $ORIGIN there is the program's. */
static struct list library_path(const struct dependency *asker)
{
    static struct {
        const char *list, *origin;
        struct list directories;
    } * last;
    const char *list = getenv("LD_LIBRARY_PATH");
    const char *origin = (asker->program ? asker->program : asker->root)->origin;
    if (!list)
        return (struct list){0};
    if (!last || strcmp(list, last->list) != 0 || strcmp(origin, last->origin) != 0) {
        CACHED(last)->list = format("%s", list);
        last->origin = origin;
        last->directories = directories_in(list, ":;", origin);
    }
    return last->directories;
}

static bool try_system(struct path_walk *walk, bool skips_system)
{
    walk->stage = FOUND_IN_CACHE;
    FOR_EACH (const char, path, *cached_paths(walk->name)) {
        bool is_skipped = false;
        FOR_EACH (const struct directory, directory, *system_directories())
            is_skipped |= skips_system && has_prefix(path, format("%s/", directory->path));
        if (!is_skipped && walk->visit(path, walk->context))
            return true;
    }
    return !skips_system && try_directories(walk, FOUND_IN_SYSTEM, *system_directories());
}

static bool walk_paths(struct path_walk *walk, const struct dependency *asker)
{
    static unsigned walks;
    walk->number = ++walks;
    if (strchr(walk->name, '/'))
        return walk->visit(expand_tokens(walk->name, asker->origin), walk->context);
    if (!asker->file->runpath && try_rpaths(walk, asker))
        return true;
    walk->run_path_owner = asker;
    return try_directories(walk, FOUND_BY_LIBRARY_PATH, library_path(asker)) ||
           (asker->file->runpath && try_directories(walk, FOUND_BY_RUNPATH, asker->run_path)) ||
           try_system(walk, asker->file->skips_system_directories);
}

void dependency_each_candidate(const struct dependency *needed_by, const char *name,
                               bool (*visit)(const char *path, void *context), void *context)
{
    walk_paths(&(struct path_walk){.name = name, .visit = visit, .context = context}, needed_by);
}

/* The loader follows links for the program's $ORIGIN, and not for a library's. */
static void set_file(struct dependency *dependency, const char *path, struct elf_file *file)
{
    char real[PATH_MAX];
    bool is_program = dependency == dependency->program;
    dependency->file = file;
    dependency->path = strcmp(path, file->path) == 0 ? file->path : format("%s", path);
    dependency->origin = directory_of(is_program && realpath(path, real) ? real : path);
    dependency->run_path =
        directories_in(file->runpath ? file->runpath : file->rpath, ":", dependency->origin);
}

/* The loader passes over another architecture, and stops at any other file that it can open. */
static bool take_candidate(const char *path, void *context)
{
    struct dependency *dependency = context;
    struct elf_file *file = elf_file_at(path);
    if (!file || file->is_passed_over ||
        (!file->problem && file->machine != dependency->needed_by->file->machine))
        return false;
    set_file(dependency, path, file);
    return true;
}

struct dependency *dependency_find(const struct dependency *needed_by, const char *name)
{
    struct dependency *found = dependency_at(needed_by, name, NULL);
    struct path_walk walk = {.name = name, .visit = take_candidate, .context = found};
    found->found_by = walk_paths(&walk, needed_by) ? walk.stage : FOUND_NOWHERE;
    found->run_path_owner = walk.run_path_owner;
    return found;
}

const struct dependency *process_library(const struct process *process, const char *name)
{
    return map_get(&process->by_name, name);
}

/* The first library to have a name keeps it. */
static void add_name(struct process *process, const char *name, struct dependency *library)
{
    struct dependency **known = (struct dependency **)map_place(&process->by_name, name);
    if (!*known || !(*known)->file)
        *known = library;
}

/* A file is loaded once, by whatever name. Returns the entry that stands for it. */
static struct dependency *add_library(struct process *process, struct dependency *library)
{
    void **same = library->file ? map_place(&process->by_file, library->file->path) : NULL;
    if (same && *same)
        return *same;
    list_add(&process->loaded, library);
    if (same)
        *same = library;
    if (same && library->file->soname)
        add_name(process, library->file->soname, library);
    return library;
}

static void load_needed(struct process *process, const struct dependency *asker, const char *name)
{
    /* A later root gets its own search for a name that an earlier one could not find. */
    const struct dependency *known = strchr(name, '$') ? NULL : process_library(process, name);
    if (known && (known->file || known->root == asker->root))
        return;
    struct dependency *found = dependency_find(asker, name);
    const char *supplied = process->supply ? process->supply(process, found) : NULL;
    if (supplied && take_candidate(supplied, found))
        found->found_by = FOUND_NOWHERE;
    process_add(process, found);
}

/* The loader warns of a preload that it cannot load, and goes on. */
static void load_preloads(struct process *process, const struct dependency *root, const char *list,
                          const char *separators)
{
    for (struct text entry; text_next(&list, separators, &entry);) {
        const char *name = string_of(entry);
        struct dependency *found = dependency_find(root, name);
        found->found_by = FOUND_BY_PRELOAD;
        if (found->file && !found->file->problem && !process_library(process, name))
            process_add(process, found);
    }
}

static void load_all_preloads(struct process *process, const struct dependency *root)
{
    load_preloads(process, root, getenv("LD_PRELOAD"), ": ");
    struct mapped_file file;
    if (!file_map(&file, "/etc/ld.so.preload") && file.size)
        load_preloads(process, root, format("%.*s", (int)file.size, file.bytes), ": \t\n");
    file_unmap(file);
}

const struct dependency *process_load(struct process *process, const char *path,
                                      struct elf_file *file)
{
    size_t first = process->loaded.count;
    struct dependency *root = allocate(sizeof *root);
    if (!first && file->is_program)
        process->program = root;
    *root = (struct dependency){.name = path, .root = root, .program = process->program};
    set_file(root, path, file);
    root = add_library(process, root);
    if (!first && file->needed.count && !file->problem)
        load_all_preloads(process, root);
    for (size_t at = first; at < process->loaded.count; at++) {
        const struct dependency *asker = process->loaded.items[at];
        if (asker->file && !asker->file->problem)
            FOR_EACH (const char, name, asker->file->needed)
                load_needed(process, asker, name);
    }
    return root;
}

struct dependency *dependency_at(const struct dependency *needed_by, const char *name,
                                 const char *path)
{
    struct dependency *library =
        NEW(struct dependency, .name = name, .needed_by = needed_by, .found_by = FOUND_NOWHERE);
    library->root = needed_by->root;
    library->program = needed_by->program;
    library->run_path_owner = needed_by;
    if (path)
        take_candidate(path, library);
    return library;
}

void process_add(struct process *process, struct dependency *library)
{
    add_name(process, library->name, add_library(process, library));
}

struct list dependencies_of(const char *path, struct elf_file *root)
{
    struct process process = {0};
    process_load(&process, path, root);
    return process.loaded;
}
