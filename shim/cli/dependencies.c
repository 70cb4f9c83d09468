#include "cli/dependencies.h"

#include "cli/output.h"
#include "find/search_path.h"

#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The loader follows links for the program's $ORIGIN, and not for a library's. */
static const char *origin_of(const char *path, bool follows_links)
{
    char real[PATH_MAX];
    if (follows_links && realpath(path, real))
        path = real;
    const char *slash = strrchr(path, '/');
    return slash ? format("%.*s", (int)(slash - path), path) : ".";
}

static void list_candidates(FILE *out, const struct dependency *needed_by, const char *name)
{
    if (strchr(name, '/')) {
        path_add_directories(out, origin_of(name, false), needed_by->origin,
                             strrchr(name, '/') + 1);
        return;
    }
    /* An RPATH also serves the libraries below, unless the one that asks has a RUNPATH. */
    const struct dependency *above = needed_by, *root = needed_by;
    for (; above; root = above, above = above->needed_by)
        if (!needed_by->file->runpath)
            path_add_directories(out, above->file->rpath, above->origin, name);
    path_add_directories(out, getenv("LD_LIBRARY_PATH"), root->origin, name);
    path_add_directories(out, needed_by->file->runpath, needed_by->origin, name);
    path_add_cached(out, name);
    path_add_system(out, name);
}

void dependency_each_candidate(const struct dependency *needed_by, const char *name,
                               bool (*visit)(const char *path, void *context), void *context)
{
    char *paths = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&paths, &size);
    if (out)
        list_candidates(out, needed_by, name);
    if (!out || fclose(out) != 0)
        fail("out of memory");
    for (size_t at = 0; at < size && !visit(paths + at, context);)
        at += strlen(paths + at) + 1;
    free(paths);
}

/* The loader passes over another architecture, and stops at any other file that it can open. */
static bool take_candidate(const char *path, void *context)
{
    struct dependency *dependency = context;
    struct elf_file *file = elf_file_at(path);
    if (!file || file->is_passed_over ||
        (!file->problem && file->machine != dependency->needed_by->file->machine))
        return false;
    dependency->file = file;
    dependency->path = strcmp(path, file->path) == 0 ? file->path : format("%s", path);
    dependency->origin = file->rpath || file->runpath ? origin_of(path, false) : NULL;
    return true;
}

struct dependency *dependency_find(const struct dependency *needed_by, const char *name)
{
    struct dependency *dependency = allocate(sizeof *dependency);
    *dependency = (struct dependency){.name = name, .needed_by = needed_by};
    dependency_each_candidate(needed_by, name, take_candidate, dependency);
    return dependency;
}

/* Returns whether the name is new. */
static bool add_name(void **names, const char *name)
{
    int (*compare)(const void *, const void *) = (int (*)(const void *, const void *))strcmp;
    if (!name || tfind(name, names, compare))
        return false;
    if (!tsearch(name, names, compare))
        fail("out of memory");
    return true;
}

static void keep(void *name)
{
    (void)name;
}

struct list dependencies_of(const char *path, struct elf_file *root)
{
    static unsigned walk;
    struct list loaded = {0};
    void *names = NULL;
    struct dependency *first = allocate(sizeof *first);
    *first = (struct dependency){path, root, path, origin_of(path, root->is_program), NULL};
    list_add(&loaded, first);
    add_name(&names, root->soname);
    root->walk = ++walk;

    for (size_t at = 0; at < loaded.count; at++) {
        const struct dependency *asker = loaded.items[at];
        for (size_t next = 0;
             asker->file && !asker->file->problem && next < asker->file->needed.count; next++) {
            const char *name = asker->file->needed.items[next];
            struct dependency *found = add_name(&names, name) ? dependency_find(asker, name) : NULL;
            if (!found || (found->file && found->file->walk == walk))
                continue;
            list_add(&loaded, found);
            if (found->file) {
                found->file->walk = walk;
                add_name(&names, found->file->soname);
            }
        }
    }
    tdestroy(names, keep);
    return loaded;
}
