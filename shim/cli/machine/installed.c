#include "cli/machine/installed.h"

#include "cli/support/names.h"
#include "find/search.h"
#include "image/identify.h"

bool is_real_library(struct elf_file *file, enum table table)
{
    const struct object *object = file ? elf_file_object(file) : NULL;
    return object && !object_mismatch(object, table);
}

int real_library_release(struct elf_file *file, enum table table)
{
    return object_release_by_exports(elf_file_object(file), table);
}

struct installed {
    enum table table;
    bool was_searched;
    struct list files;
};

static bool note_library(const char *path, enum source source, void *context)
{
    (void)source;
    struct installed *installed = context;
    struct elf_file *file = elf_file_at(path);
    if (is_real_library(file, installed->table))
        list_add(&installed->files, file);
    return false;
}

const struct list *installed_libraries_of(enum table table)
{
    static struct installed *known[LIBRARY_COUNT];
    struct installed *installed = CACHED(known[table]);
    installed->table = table;
    if (!installed->was_searched)
        search_each(table, note_library, installed);
    installed->was_searched = true;
    return &installed->files;
}

/* The site's store is reached by several patterns, such as lib/../lib64. */
static bool note_path(const char *path, enum source source, void *paths)
{
    (void)source;
    const char *directory = real_path(directory_of(path));
    if (directory)
        list_add_text_once(paths, format("%s/%s", directory, file_name_of(path)));
    return false;
}

struct list paths_in_stores(const char *pattern)
{
    struct list paths = {0};
    search_store(pattern, note_path, &paths);
    return paths;
}

bool is_in_store(const char *library)
{
    struct list directories = paths_in_stores("*/lib");
    const char *directory = real_path(directory_of(library));
    return directory && list_has_text(&directories, directory);
}

bool is_installed_library(const char *path)
{
    const char *real = real_path(path);
    return real && is_in_store(real) &&
           !has_prefix(file_name_of(directory_of(directory_of(real))), "compat-");
}
