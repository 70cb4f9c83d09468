#include "cli/machine/two_runtimes.h"

#include "cli/machine/installed.h"

static void add_hazard(struct list *hazards, enum hazard_kind kind, const char *path,
                       const char *what)
{
    list_add(hazards, NEW(struct hazard, kind, path, format("%s %s", path, what)));
}

static bool is_defined(const struct list *loaded, const char *name)
{
    FOR_EACH (const struct dependency, library, *loaded)
        if (library->file && elf_file_exports(library->file, name))
            return true;
    return false;
}

struct list preload_hazards(const struct list *loaded)
{
    struct list hazards = {0};
    const struct elf_file *runtimes[TABLE_COUNT] = {NULL};
    FOR_EACH (const struct dependency, library, *loaded) {
        struct elf_file *file = library->file;
        if (!file || file->problem)
            continue;
        /* A program's own symbols come before those of a preload. */
        if (file->variable_like_function && !file->is_program)
            add_hazard(&hazards, HAZARD_VARIABLE, file->path,
                       format("has a global variable named %s, and would store to the shim's "
                              "function instead",
                              file->variable_like_function));
        FOR_EACH (const char, name, file->weak_imports)
            if (!is_defined(loaded, name)) {
                add_hazard(&hazards, HAZARD_WEAK_PROBE, file->path,
                           format("tests whether %s exists, and would find the shim's", name));
                break;
            }
        enum table table = file->table;
        if (table == TABLE_DRIVER || table == TABLE_NONE || !is_real_library(file, table))
            continue;
        if (runtimes[table])
            add_hazard(&hazards, HAZARD_TWO_RUNTIMES, file->path,
                       format("is a second CUDA %s, and its callers would get %s",
                              table_label(table), runtimes[table]->path));
        else
            runtimes[table] = file;
    }
    return hazards;
}
