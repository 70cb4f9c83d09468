/* For a library in use that will not do, finds a copy that it hides and that would. */
#include "cli/causes/examine.h"
#include "cli/machine/installed.h"
#include "cli/model/contents.h"
#include "cli/model/copies.h"

static bool take_if_better(const char *path, void *context)
{
    struct cause *cause = context;
    struct elf_file *copy = elf_file_at(path);
    enum table table = table_named(cause->name);
    if (!copy || copy == cause->library->file || !elf_file_object(copy) || is_link_stub(copy) ||
        (table != TABLE_NONE ? !is_real_library(copy, table)
                             : !copy->soname || strcmp(copy->soname, cause->name) != 0))
        return false;
    FOR_EACH (const char, name, cause->names)
        if (!elf_file_exports(copy, name))
            return false;
    cause->better = copy->path;
    return true;
}

void find_better_copies(const struct analysis *analysis, struct list causes)
{
    FOR_EACH (struct cause, cause, causes) {
        if ((cause->kind != CAUSE_OLD_LIBRARY && cause->kind != CAUSE_WRONG_LIBRARY) ||
            !cause->library)
            continue;
        /* A renamed runtime also gives way to a preloaded one of NVIDIA's own name. */
        const char *name = cause->table != TABLE_NONE ? table_soname(cause->table) : cause->name;
        dependency_each_candidate(cause->user, name, take_if_better, cause);
        struct list copies = copies_of(&analysis->roots, cause->user, name);
        FOR_EACH (const char, path, copies)
            if (cause->better || take_if_better(path, cause))
                break;
    }
}
