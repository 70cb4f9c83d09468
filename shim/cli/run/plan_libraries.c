#include "cli/run/plan_libraries.h"

#include "cli/machine/dependencies.h"
#include "cli/machine/installed.h"
#include "cli/machine/own_files.h"
#include "cli/machine/program.h"
#include "cli/run/private_directory.h"
#include "cli/support/names.h"
#include "entries/last_resort.h"

#include <unistd.h>

static struct list library_directories(void)
{
    struct list all = paths_in_stores("*/lib"), directories = {0};
    FOR_EACH (const char, directory, all)
        if (!has_prefix(file_name_of(directory_of(directory)), "compat-") &&
            !strchr(directory, ':'))
            list_add(&directories, directory);
    return directories;
}

/* A missing runtime gets a stand-in, and the shim's own search ends in the stores. */
static const char *supply_installed(struct process *process, const struct dependency *found)
{
    (void)process;
    struct list directories = found->file ? (struct list){0} : library_directories();
    FOR_EACH (const char, directory, directories) {
        const struct elf_file *file = elf_file_at(format("%s/%s", directory, found->name));
        if (file && file->table == TABLE_NONE)
            return format("%s/%s", directory, found->name);
    }
    return NULL;
}

void plan_needed_libraries(struct plan *plan)
{
    const struct dependency *program = plan->loaded.items[0];
    if (!library_directories().count)
        return;
    struct process process = {.supply = supply_installed};
    process_load(&process, program->path, program->file);
    struct list links = {0};
    FOR_EACH (const struct dependency, library, process.loaded)
        if (library->file && library->needed_by && is_in_store(library->path))
            links_add(&links, library->name, library->path);
    const char *directory = links.count ? private_directory_with(&links) : NULL;
    if (!directory)
        return;
    add_to_path("LD_LIBRARY_PATH", AT_END, directory);
    if (!plan->is_for_shell)
        set_variable(FIRST_PROGRAM_VARIABLE, directory);
    plan->loaded = program_libraries(plan->program);
}

/* Nearly every store has the shim's own linker, and that is no reason to wrap dlopen. */
void plan_later_libraries(const struct plan *plan)
{
    struct list directories = library_directories();
    bool has_any = getenv(FIRST_PROGRAM_VARIABLE);
    FOR_EACH (const char, directory, directories)
        has_any |= access(format("%s/../.compiler-only", directory), F_OK) != 0;
    if (!has_any)
        return;
    FOR_EACH (const char, directory, directories)
        add_to_path(INSTALLED_VARIABLE, AT_END, directory);
    plan_preload(plan, own_preload("last-resort.so"));
}
