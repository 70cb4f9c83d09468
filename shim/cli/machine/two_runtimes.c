#include "cli/machine/two_runtimes.h"

#include "cli/machine/installed.h"

struct second_runtime second_runtime_among(const struct list *loaded)
{
    const struct elf_file *runtimes[TABLE_COUNT] = {NULL};
    FOR_EACH (const struct dependency, library, *loaded) {
        struct elf_file *file = library->file;
        enum table table = file && !file->problem ? file->table : TABLE_NONE;
        if (table == TABLE_DRIVER || table == TABLE_NONE || !is_real_library(file, table))
            continue;
        if (runtimes[table])
            return (struct second_runtime){
                file->path, format("%s is a second CUDA %s, and its callers would get %s",
                                   file->path, table_label(table), runtimes[table]->path)};
        runtimes[table] = file;
    }
    return (struct second_runtime){0};
}
