#include "cli/model/copies.h"

#include "cli/machine/installed.h"
#include "cli/machine/loader_places.h"
#include "cli/model/contents.h"
#include "cli/support/names.h"
#include "cli/support/paths.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct finder {
    const struct dependency *user;
    const char *name;
    struct list paths, files;
};

static void consider(struct finder *finder, const char *path)
{
    struct elf_file *file = elf_file_at(path);
    enum table table = table_named(finder->name);
    if (!file || file->problem || file->machine != finder->user->file->machine ||
        (table != TABLE_NONE && !is_real_library(file, table)))
        return;

    if (!is_link_stub(file) && list_add_once(&finder->files, file))
        list_add(&finder->paths, format("%s", path));
}

static void look_in(struct finder *finder, const struct list *directories)
{
    FOR_EACH (const char, directory, *directories) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s", directory, has_suffix(directory, "/") ? "" : "/",
                 finder->name);
        consider(finder, path);
    }
}

static const struct list *cuda_homes(void)
{
    static struct {
        bool is_filled;
        struct list directories;
    } * homes;
    if (CACHED(homes)->is_filled)
        return &homes->directories;
    homes->is_filled = true;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        FOR_EACH (const struct elf_file, file, *installed_libraries_of(table))
            list_add(&homes->directories, directory_of(file->path));
    list_add_all(&homes->directories,
                 paths_in_toolkits("{lib64,lib,extras/CUPTI/lib64,nvvm/lib64}"));
    return &homes->directories;
}

struct list copies_of(const struct roots *roots, const struct dependency *user, const char *name)
{
    struct finder finder = {.user = user, .name = name};
    if (strchr(name, '/'))
        return finder.paths;
    struct package *package = package_of(user->root->path);
    const struct list *checked = map_get(&roots->by_name, name);
    for (int is_second = !package; checked && is_second < 2; is_second++)
        FOR_EACH (const char, path, *checked)
            if (is_second || package_of(path) == package)
                consider(&finder, path);
    if (package) {
        look_in(&finder, site_library_directories(package->site));
        /* A conda environment's own: PREFIX/lib/python3.11/site-packages. */
        if (has_suffix(package->site->path, "-packages"))
            consider(&finder,
                     format("%s/%s", directory_of(directory_of(package->site->path)), name));
    }
    /* People forget $ORIGIN, or expect a RUNPATH to serve the libraries below its owner. */
    consider(&finder, format("%s/%s", user->origin, name));
    consider(&finder, format("%s/../%s", user->origin, name));
    FOR_EACH (const struct directory, directory, user->root->run_path)
        look_in(&finder, &directory->places);
    FOR_EACH (struct site, site, *active_sites())
        look_in(&finder, site_library_directories(site));
    enum table table = table_named(name);
    if (table != TABLE_NONE)
        FOR_EACH (const struct elf_file, file, *installed_libraries_of(table))
            if (strcmp(file_name_of(file->path), name) == 0)
                consider(&finder, file->path);
    if (!nvidia_library_named(name))
        return finder.paths;
    look_in(&finder, cuda_homes());
    struct list installed = paths_in_stores(format("*/lib/%s", name));
    FOR_EACH (const char, path, installed)
        if (is_installed_library(path))
            consider(&finder, path);
    return finder.paths;
}

/* Whether the copy has every function that the user takes from a library of its kind. */
static bool copy_suffices(struct elf_file *copy, struct elf_file *user)
{
    FOR_EACH (const struct import, import, user->imports)
        if (import->table == copy->table && copy->table != TABLE_NONE &&
            !elf_file_exports(copy, import->name))
            return false;
    FOR_EACH (const struct library_import, import, contents_of(user)->imports)
        if (import->version && copy->soname && strcmp(import->version, copy->soname) == 0 &&
            !elf_file_exports(copy, import->name))
            return false;
    return true;
}

const struct dependency *nearest_copy(const struct roots *roots, const struct dependency *user,
                                      const char *name)
{
    struct list copies = copies_of(roots, user, name);
    FOR_EACH (const char, path, copies)
        if (copy_suffices(elf_file_at(path), user->file))
            return dependency_at(user, name, path);
    return dependency_at(user, name, copies.count ? copies.items[0] : NULL);
}
