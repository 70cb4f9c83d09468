#include "cli/machine/installed.h"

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
