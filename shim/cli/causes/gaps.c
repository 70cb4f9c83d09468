/* A *gap* is a library that a file needs and that the loader would not find for it. It is *open*
 * unless something else loads the library in time, and an open gap is a cause unless the file is
 * optional.
 */
#include "base/machine.h"
#include "cli/causes/examine.h"
#include "cli/machine/installed.h"
#include "cli/model/contents.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"

struct gap {
    const struct dependency *user, *library;
    const char *name;
};

static bool is_named_in_python(const struct process_model *model, const struct gap *gap)
{
    FOR_EACH (const struct import_event, event, model->openings)
        if (strcmp(event->library, part_name(gap->name)) == 0)
            return true;
    return false;
}

/* Whether Python code may open the library first: code that names it, or code of the user's own
 * package that computes names. */
static bool may_be_opened_first(const struct process_model *model, const struct gap *gap)
{
    struct package *package = package_of(gap->user->root->path);
    return is_named_in_python(model, gap) ||
           (package && package_that_opens(model, OPENS_ANY, gap->name, package, NULL));
}

/* Who loads a library that the user's own search misses, in time for it; or NULL. */
static const char *early_loader(struct examination *examination, const struct gap *gap)
{
    const struct process_model *model = examination->model;
    const struct opened_file *opened = opened_file_of(model, gap->user);
    if (!gap->library->file)
        return NULL;
    if (gap->library->found_by != FOUND_NOWHERE)
        return owner_name(model, gap->library);
    if (!opened || opened->entry == model->process.program)
        return NULL;
    if (is_unused_nvidia_library(opened))
        return "the program that uses it";
    if (!opened->package) {
        const char *program =
            map_get(&examination->analysis->program_with, gap->library->file->path);
        /* A host loads the libraries that its plugins share before it loads a plugin. */
        bool is_sibling = !nvidia_library_named(gap->name) && !gap->user->needed_by &&
                          !package_of(gap->library->path);
        return program ? program : is_sibling ? "the program that uses it" : NULL;
    }
    /* What loads a module on demand is not in sight, and may first open what is installed for it.
     */
    const struct package *owner = package_of(gap->library->path);
    bool is_certain_user = is_certain(model, gap->user);
    if (!is_certain_user && owner &&
        (packages_are_kin(opened->package, owner) || is_named_in_python(model, gap)))
        return opened->package->name;
    const struct package *opener =
        package_that_opens(model, OPENS, gap->name, opened->package, owner);
    if (!opener)
        opener = package_that_opens(model, OPENS, gap->name, package_of(gap->user->path), owner);
    return opener ? opener->name : NULL;
}

static void note_early_load(struct examination *examination, const struct gap *gap,
                            const char *loader)
{
    const struct opened_file *opened = opened_file_of(examination->model, gap->user);
    const char *directory = directory_of(gap->library->file->path);
    bool is_routine = !opened || !opened->root || is_unused_nvidia_library(opened) ||
                      (opened->package && strcmp(opened->package->name, loader) == 0);
    if (!is_routine)
        add_note(examination->analysis, "loaded-first", directory,
                 format("%s takes %s from %s: %s loads that first",
                        owner_name(examination->model, gap->user), gap->name, directory, loader));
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
    const struct process *process = &examination->model->process;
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

/* A module cudnn.abi3.so is named after libcudnn.so.9. */
static bool is_named_after(const char *path, const char *library)
{
    library += has_prefix(library, "lib") ? strlen("lib") : 0;
    return strcasestr(file_name_of(path), format("%.*s", (int)strcspn(library, ".-"), library));
}

/* A package often has modules and plugins for libraries that the user may add. Whether it does
 * without one cannot be read from its files, so this goes by what packages commonly do. */
static bool looks_optional(const struct opened_file *opened, const struct gap *gap)
{
    const struct nvidia_library *library = nvidia_library_named(gap->name);
    struct elf_file *file = opened->entry->file;
    if (library)
        return library->ships == ADD_ON && is_named_after(file->path, library->stem);
    return !contents_of(file)->is_extension || is_named_after(file->path, gap->name) ||
           !uses_cuda(file);
}

/* Whether the user asked about this very package, and not about a whole environment. */
static bool is_singled_out(const struct opened_file *opened)
{
    const struct argument *argument = opened->root->argument;
    return argument->module || package_of(format("%s/x", argument->path)) == opened->package;
}

/* In a whole environment, a package that has nothing to do with CUDA is not check's business. */
static bool is_unrelated_to_cuda(const struct process_model *model,
                                 const struct opened_file *opened)
{
    if (is_singled_out(opened))
        return false;
    FOR_EACH (const struct dependency, library, model->process.loaded)
        if (library->file ? uses_cuda(library->file) : strstr(library->name, "cuda") != NULL)
            return false;
    return true;
}

static bool is_optional(const struct process_model *model, const struct gap *gap)
{
    const struct opened_file *opened = opened_file_of(model, gap->user);
    if (!opened || (opened->root && opened->root->is_named))
        return false;
    /* A directory of plugins has some for other makers' GPUs, and their libraries are absent. */
    if (!opened->package)
        return opened->entry != model->process.program
                   ? !gap->library->file && !uses_cuda(opened->entry->file) &&
                         !nvidia_library_named(gap->name)
                   : !opened->is_certain;
    if (!opened->root)
        return !is_certain(model, gap->user);
    if (is_unused_nvidia_library(opened) &&
        !(is_singled_out(opened) && nvidia_library_named(gap->name)))
        return true;
    return is_unrelated_to_cuda(model, opened) ||
           (!is_certain(model, gap->user) && looks_optional(opened, gap));
}

struct cause *blame_gap(struct examination *examination, const struct dependency *user,
                        const struct dependency *library, bool is_sure)
{
    struct analysis *analysis = examination->analysis;
    const struct process_model *model = examination->model;
    const char *name = library->name;
    enum table table = table_named(name);
    const struct dependency *copy =
        library->file && !is_supposed(&analysis->question, table) ? library : NULL;
    const char *directory = copy ? directory_of(copy->path) : NULL;
    const struct package *first = copy ? package_to_import_for(model, copy) : NULL;
    struct cause *cause =
        first && model->modules.count && !model->inputs.program
            ? cause_for(examination, CAUSE_IMPORT_ORDER, first->name, user, is_sure)
        : copy ? cause_for(examination, CAUSE_OFF_PATH, directory, user, is_sure)
               : cause_for(examination, CAUSE_MISSING_LIBRARY, name, user, is_sure);
    /* A stand-in has NVIDIA's own name, and no other. */
    bool has_stand_in = table != TABLE_NONE && strcmp(name, table_soname(table)) == 0;
    cause->may_be_opened_first |= !is_sure;
    cause->is_installed = copy && is_installed_library(copy->path);
    cause->is_beyond_shim |=
        !(has_stand_in || cause->is_installed) || cause->kind == CAUSE_IMPORT_ORDER;
    /* A shim that is linked finds an installed runtime, but no other library. */
    cause->lacks_shim |= cause->is_installed && !has_stand_in;
    if (!cause->name || table != TABLE_NONE) {
        cause->name = name;
        cause->table = table;
        cause->library = copy;
        cause->better = copy ? copy->path : NULL;
        cause->detail = first ? first->name : NULL;
    }
    cause_add_name(cause, name);
    if (map_add(&analysis->missing_by_name, name))
        list_add(&analysis->missing,
                 NEW(struct missing_library, name, user->path, directory, table));
    if (table != TABLE_NONE && (!examination->absences[table] || !cause->is_doubt))
        examination->absences[table] = cause;
    if (copy)
        list_add_once(&examination->off_path, copy);
    return cause;
}

void examine_gaps(struct examination *examination)
{
    const struct process_model *model = examination->model;
    struct list gaps = open_gaps(examination), left_out = {0};
    FOR_EACH (const struct gap, gap, gaps)
        if (is_optional(model, gap) && list_add_once(&left_out, gap->user->root)) {
            const struct opened_file *opened = opened_file_of(model, gap->user);
            const char *path = opened->entry->file->path;
            add_note(examination->analysis, "optional", path,
                     format("%s looks optional, and cannot be loaded without %s", short_path(path),
                            gap->name))
                ->is_minor = !opened->root || is_unused_nvidia_library(opened) ||
                             is_unrelated_to_cuda(model, opened);
        }
    /* Those that are certainly loaded come first, and so are the ones that a cause names. */
    for (int wanted = 1; wanted >= 0; wanted--)
        FOR_EACH (const struct dependency, library, model->process.loaded)
            if (library->file && !library->file->problem && is_certain(model, library) == wanted &&
                !list_has(&left_out, library))
                list_add(&examination->libraries, library);
    FOR_EACH (const struct gap, gap, gaps) {
        if (list_has(&left_out, gap->user->root) &&
            (!is_certain(model, gap->user) || is_optional(model, gap)))
            continue;
        blame_gap(examination, gap->user, gap->library,
                  !gap->library->file || !may_be_opened_first(model, gap));
    }
}
