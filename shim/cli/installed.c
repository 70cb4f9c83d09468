#include "cli/installed.h"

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

static struct list installed[LIBRARY_COUNT];

static bool note_library(const char *path, enum source source, void *context)
{
    (void)source;
    enum table table = *(enum table *)context;
    struct elf_file *file = elf_file_at(path);
    if (is_real_library(file, table))
        list_add(&installed[table], file);
    return false;
}

const struct list *installed_libraries_of(enum table table)
{
    static bool was_searched[LIBRARY_COUNT];
    if (!was_searched[table])
        search_each(table, note_library, &table);
    was_searched[table] = true;
    return &installed[table];
}
