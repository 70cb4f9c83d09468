#include "cli/check/clashes.h"

#include "cli/check/contents.h"
#include "cli/check/copies.h"
#include "cli/machine/installed.h"

#include <string.h>

struct use {
    const struct scene *scene;
    const struct dependency *library;
    size_t position;
};

static bool is_program(const struct use *use)
{
    return !use->scene->cast.parts.count;
}

void clashes_add(struct clashes *clashes, const struct scene *scene, size_t position)
{
    FOR_EACH (const struct dependency, library, scene->process.loaded) {
        struct elf_file *file = library->file;
        if (!file || !file->soname || !library->needed_by || library->found_by == FOUND_NOWHERE ||
            file->table == TABLE_DRIVER || !contents_of(file)->is_nvidias ||
            contents_of(library->root->file)->is_nvidias)
            continue;
        struct use *use = NEW(struct use, scene, library, position);
        if (library->root != scene->process.program)
            list_add(&clashes->users, use);
        struct list *bringers = map_list(&clashes->bringers, file->soname);
        bool is_new = library->root != scene->process.program || is_program(use);
        FOR_EACH (const struct use, known, *bringers)
            is_new &= known->library->file != file || known->position > position ||
                      is_program(known) != is_program(use);
        if (is_new)
            list_add(bringers, use);
    }
}

static bool may_come_first(const struct use *bringer, const struct use *user)
{
    const struct part *part = user->scene->cast.parts.items[0];
    if (is_program(bringer))
        return !part->module && !user->scene->cast.program;
    return bringer->scene != user->scene && bringer->position <= user->position;
}

static bool fails(const struct use *bringer, const struct use *user)
{
    FOR_EACH (const struct dependency, library, user->scene->process.loaded)
        if (library->file && !copy_suffices(bringer->library->file, library->file) &&
            copy_suffices(user->library->file, library->file))
            return true;
    return false;
}

struct list clashing_casts(const struct clashes *clashes)
{
    struct list casts = {0};
    FOR_EACH (const struct use, user, clashes->users) {
        const struct list *bringers = map_get(&clashes->bringers, user->library->file->soname);
        FOR_EACH (const struct use, bringer, *bringers) {
            if (bringer->library->file == user->library->file || !may_come_first(bringer, user) ||
                !fails(bringer, user))
                continue;
            struct cast *cast = allocate(sizeof *cast);
            cast->is_a_guess =
                bringer->position == user->position || bringer->scene->cast.is_a_guess;
            cast->program = bringer->scene->cast.program;
            FOR_EACH (const struct part, part, bringer->scene->cast.parts)
                list_add(&cast->parts, part);
            FOR_EACH (const struct part, part, user->scene->cast.parts)
                list_add(&cast->parts, part);
            list_add(&casts, cast);
            break;
        }
    }
    return casts;
}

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
