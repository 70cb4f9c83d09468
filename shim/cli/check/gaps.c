/* Libraries that the loader would not find: absent, off its path, loaded by another, or optional.
 */
#include "base/machine.h"
#include "cli/check/contents.h"
#include "cli/check/examine.h"
#include "cli/check/phrases.h"
#include "cli/support/names.h"

struct gap {
    const struct dependency *user, *library;
    const char *name;
};

static bool is_nvidias_wheel(const struct member *member)
{
    return member->root && !member->root->is_named && contents_of(member->entry->file)->is_nvidias;
}

/* Who loads a library that the user's own search misses, in time for it; or NULL. */
static const char *early_loader(struct examination *examination, const struct gap *gap)
{
    const struct scene *scene = examination->scene;
    const struct member *member = member_of(scene, gap->user);
    if (!gap->library->file)
        return NULL;
    if (gap->library->found_by != FOUND_NOWHERE)
        return member_name(scene, gap->library);
    if (!member || member->entry == scene->process.program)
        return NULL;
    if (is_nvidias_wheel(member))
        return "the program that uses it";
    if (!member->package)
        return map_get(&examination->analysis->program_with, gap->library->file->path);
    const struct package *owner = package_of(gap->library->path);
    const struct package *opener =
        package_that_opens(&scene->importer, gap->name, member->package, owner);
    if (!opener)
        opener =
            package_that_opens(&scene->importer, gap->name, package_of(gap->user->path), owner);
    return opener ? opener->name : NULL;
}

static void note_early_load(struct examination *examination, const struct gap *gap,
                            const char *loader)
{
    const struct member *member = member_of(examination->scene, gap->user);
    const char *directory = directory_of(gap->library->file->path);
    bool is_routine = !member || !member->root || is_nvidias_wheel(member) ||
                      (member->package && strcmp(member->package->name, loader) == 0);
    if (!is_routine)
        add_note(examination->analysis, "loaded-first", directory,
                 format("%s takes %s from %s: %s loads that first",
                        member_name(examination->scene, gap->user), gap->name, directory, loader));
}

static bool is_open(struct examination *examination, const struct gap *gap)
{
    const struct question *question = &examination->analysis->question;
    const struct dependency *library = gap->library;
    enum table table = library->file && library->file->table != TABLE_NONE ? library->file->table
                                                                           : table_named(gap->name);
    if (is_supposed(question, table))
        return !question->supposed[table];
    const struct nvidia_library *known = nvidia_library_named(gap->name);
    if (question->supposes_driver && known && known->ships == WITH_DRIVER)
        return !question->supposed[TABLE_DRIVER];
    /* The machine that is supposed for another architecture has its own libc. */
    if (!library->file && gap->user->file->machine != ARCH_MACHINE && question->supposes_driver)
        return false;
    bool is_found = library->found_by != FOUND_NOWHERE;
    if ((is_found && library->root == gap->user->root) || library->found_by == FOUND_BY_PRELOAD ||
        library->found_by == FOUND_IN_CACHE || library->found_by == FOUND_IN_SYSTEM ||
        (library->needed_by != gap->user && dependency_find(gap->user, gap->name)->file))
        return false;
    const char *loader = early_loader(examination, gap);
    if (loader)
        note_early_load(examination, gap, loader);
    return !loader;
}

static struct list open_gaps(struct examination *examination)
{
    struct list gaps = {0};
    const struct process *process = &examination->scene->process;
    FOR_EACH (const struct dependency, user, process->loaded) {
        if (!user->file || user->file->problem)
            continue;
        FOR_EACH (const char, name, user->file->needed) {
            struct gap gap = {user, process_library(process, name), name};
            if (gap.library && is_open(examination, &gap))
                list_add(&gaps, memcpy(allocate(sizeof gap), &gap, sizeof gap));
        }
    }
    return gaps;
}

/* As cudnn.cpython-312.so is after libcudnn.so.9. */
static bool is_named_after(const char *path, const char *library)
{
    library += has_prefix(library, "lib") ? strlen("lib") : 0;
    return strcasestr(file_name_of(path), format("%.*s", (int)strcspn(library, ".-"), library));
}

/* A package often has modules and plugins for libraries that the user may add. Whether it does
 * without one cannot be read from its files, so this goes by what packages commonly do. */
static bool looks_optional(const struct member *member, const struct gap *gap)
{
    const struct nvidia_library *library = nvidia_library_named(gap->name);
    struct elf_file *file = member->entry->file;
    if (library && library->ships == WITH_TOOLKIT)
        return false;
    if (library && library->ships == ADD_ON)
        return is_named_after(file->path, library->stem);
    return !contents_of(file)->is_extension || is_named_after(file->path, gap->name) ||
           !uses_cuda(file);
}

static bool has_gap(const struct list *gaps, const struct member *member)
{
    FOR_EACH (const struct gap, gap, *gaps)
        if (gap->user->root == member->entry)
            return true;
    return false;
}

/* In a whole environment, a package that has nothing to do with CUDA is not check's business. */
static bool is_bystander(const struct scene *scene, const struct member *member)
{
    const struct argument *argument = member->root->argument;
    if (argument->module || package_of(format("%s/x", argument->path)) == member->package)
        return false;
    FOR_EACH (const struct dependency, library, scene->process.loaded)
        if (library->file ? uses_cuda(library->file) : strstr(library->name, "cuda") != NULL)
            return false;
    return true;
}

static bool is_optional(const struct scene *scene, const struct list *gaps, const struct gap *gap)
{
    const struct member *member = member_of(scene, gap->user);
    if (!member || !member->package || (member->root && member->root->is_named))
        return false;
    if (member->root && (is_nvidias_wheel(member) || is_bystander(scene, member)))
        return true;
    if (member->is_certain || !member->root)
        return !member->is_certain;
    if (gap->user != member->entry || !looks_optional(member, gap))
        return false;
    FOR_EACH (const struct member, other, scene->members)
        if (packages_are_kin(other->package, member->package) && !has_gap(gaps, other))
            return true;
    return false;
}

static void list_as_missing(struct analysis *analysis, const struct gap *gap, const char *directory)
{
    if (!map_add(&analysis->missing_by_name, gap->name))
        return;
    list_add(&analysis->missing, NEW(struct missing_library, gap->name, gap->user->path, directory,
                                     table_named(gap->name)));
}

static void blame(struct examination *examination, const struct gap *gap)
{
    struct analysis *analysis = examination->analysis;
    const struct scene *scene = examination->scene;
    enum table table = table_named(gap->name);
    const struct dependency *copy =
        gap->library->file && !is_supposed(&analysis->question, table) ? gap->library : NULL;
    const char *directory = copy ? directory_of(copy->path) : NULL;
    const struct package *first = copy ? package_to_import_for(scene, copy) : NULL;
    struct cause *cause =
        first && scene->modules.count && !scene->cast.program
            ? cause_for(analysis, CAUSE_IMPORT_ORDER, first->name, scene, gap->user)
        : copy ? cause_for(analysis, CAUSE_OFF_PATH, directory, scene, gap->user)
               : cause_for(analysis, CAUSE_MISSING_LIBRARY, gap->name, scene, gap->user);
    /* A stand-in has NVIDIA's own name, and no other. */
    bool has_stand_in = table != TABLE_NONE && strcmp(gap->name, table_soname(table)) == 0;
    cause->is_beyond_shim |= !has_stand_in || cause->kind == CAUSE_IMPORT_ORDER;
    if (!cause->name || table != TABLE_NONE) {
        cause->name = gap->name;
        cause->table = table;
        cause->library = copy;
        cause->better = copy ? copy->path : NULL;
        cause->detail = first ? first->name : NULL;
    }
    cause_add_name(cause, gap->name);
    list_as_missing(analysis, gap, directory);
    if (table != TABLE_NONE)
        examination->absences[table] = cause;
    if (copy)
        list_add_once(&examination->off_path, copy);
}

void examine_gaps(struct examination *examination)
{
    const struct scene *scene = examination->scene;
    struct list gaps = open_gaps(examination), left_out = {0};
    FOR_EACH (const struct gap, gap, gaps)
        if (is_optional(scene, &gaps, gap) && list_add_once(&left_out, gap->user->root)) {
            const struct member *member = member_of(scene, gap->user);
            const char *path = member->entry->file->path;
            add_note(examination->analysis, "optional", path,
                     format("%s looks optional, and cannot be loaded without %s", short_path(path),
                            gap->name))
                ->is_minor =
                !member->root || is_nvidias_wheel(member) || is_bystander(scene, member);
        }
    FOR_EACH (const struct gap, gap, gaps)
        if (!list_has(&left_out, gap->user->root))
            blame(examination, gap);
    FOR_EACH (const struct dependency, library, scene->process.loaded)
        if (library->file && !library->file->problem && !list_has(&left_out, library))
            list_add(&examination->libraries, library);
}
