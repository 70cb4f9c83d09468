#include "cli/model/process_model.h"

#include "cli/model/contents.h"
#include "cli/model/copies.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"

const struct package *package_that_opens(const struct process_model *model,
                                         enum import_event_kind kind, const char *library,
                                         struct package *user, const struct package *owner)
{
    FOR_EACH (const struct import_event, event, model->openings) {
        bool matches = event->kind <= kind && (event->kind == OPENS_ANY ||
                                               strcmp(event->library, part_name(library)) == 0);
        const struct package *package = matches ? package_of(event->path) : NULL;
        if (package && (package == owner || packages_are_kin(user, package)))
            return package;
    }
    return NULL;
}

static bool is_in_nvidias_wheel(const char *path)
{
    return package_of(path) && strcmp(package_of(path)->name, "nvidia") == 0;
}

/* A package may open a wheel's library itself, so that nothing gets another copy. A system's
 * CUDA 13 has a libcurand.so.10 too, which a module for CUDA 12 must not get. */
static const char *copy_opened_first(const struct process_model *model,
                                     const struct dependency *found)
{
    if (!package_that_opens(model, OPENS_FIRST, found->name, NULL, package_of(found->root->path)) ||
        is_in_nvidias_wheel(found->path))
        return NULL;
    struct list copies = copies_of(model->roots, found->needed_by, found->name);
    FOR_EACH (const char, path, copies)
        if (is_in_nvidias_wheel(path))
            return path;
    return NULL;
}

static const char *supply(struct process *process, const struct dependency *found)
{
    const struct process_model *model = (struct process_model *)process;
    if (found->file)
        return copy_opened_first(model, found);
    return nearest_copy(model->roots, found->needed_by, found->name)->path;
}

static void make_certain(struct process_model *model, const struct dependency *entry)
{
    struct list reached = {0};
    list_add(&reached, entry);
    FOR_EACH (const struct dependency, library, reached) {
        if (!library->file || !map_add(&model->certain_paths, library->file->path))
            continue;
        FOR_EACH (const char, name, library->file->needed)
            if (process_library(&model->process, name))
                list_add(&reached, process_library(&model->process, name));
    }
}

/* The runtime that a linked shim opens is in no file's needs, and is as certain as its user. */
bool is_certain(const struct process_model *model, const struct dependency *library)
{
    return !opened_file_of(model, library) || library->found_by == FOUND_BY_PRELOAD ||
           map_get(&model->certain_paths, library->file->path) ||
           (library->needed_by && map_get(&model->certain_paths, library->needed_by->file->path));
}

bool is_unused_nvidia_library(const struct opened_file *opened)
{
    return opened->root && !opened->root->is_named && contents_of(opened->entry->file)->is_nvidias;
}

static void load_directly(struct process_model *model, const char *path, struct elf_file *file,
                          const struct root *root, bool is_certain)
{
    const struct dependency *entry = process_load(&model->process, path, file);
    if (is_certain)
        make_certain(model, entry);
    if (entry->needed_by)
        return;
    struct opened_file **opened =
        (struct opened_file **)map_place(&model->opened_by_path, file->path);
    if (!*opened) {
        list_add(&model->opened_files, *opened = allocate(sizeof **opened));
        (*opened)->entry = entry;
        (*opened)->package = root ? root->package : package_of(path);
    }
    (*opened)->root = root ? root : (*opened)->root;
    (*opened)->is_certain |= is_certain;
}

/* The RPATH of an interpreter serves its modules: conda's finds the environment's libraries. */
static void start_interpreter(struct process_model *model, const struct part *part)
{
    const char *path = part->site ? site_interpreter(part->site) : NULL;
    struct elf_file *file = path ? elf_file_at(path) : NULL;
    if (model->process.loaded.count || !file || file->problem)
        return;
    if (!part->roots.count ||
        ((const struct root *)part->roots.items[0])->file->machine == file->machine)
        process_load(&model->process, path, file);
}

static struct process_model *empty_model(const struct roots *roots)
{
    struct process_model *model = allocate(sizeof *model);
    model->roots = roots;
    model->process.supply = supply;
    return model;
}

/* The file that the event loads, or NULL. A library that a package opens beside its code counts
 * too: its run path may bring what a later module could not find by itself. */
static struct elf_file *file_loaded_by(const struct import_event *event)
{
    if (event->kind <= MAY_LOAD)
        return elf_file_at(event->path);
    if (event->kind != OPENS_FIRST)
        return NULL;
    struct list own =
        paths_matching(directory_of(event->path), format("{,lib/,lib64/}%s.so*", event->library));
    return own.count ? elf_file_at(own.items[0]) : NULL;
}

static void import(struct process_model *model, const struct site *site, const char *module,
                   const char *possible)
{
    struct list events = python_imports(site, module, possible);
    FOR_EACH (const struct import_event, event, events)
        if (event->kind > MAY_LOAD)
            list_add(&model->openings, event);
    FOR_EACH (const struct import_event, event, events) {
        struct elf_file *file = file_loaded_by(event);
        if (file && !file->problem)
            load_directly(model, file->path, file, NULL,
                          event->kind == LOADS && !model->inputs.may_not_happen);
    }
    list_add_text_once(&model->modules, module);
}

const struct process_model *model_of_import(const struct roots *roots, struct package *package)
{
    static struct map *models;
    void **model = map_place(CACHED(models), format("%s/%s", package->site->path, package->name));
    if (!*model) {
        *model = empty_model(roots);
        start_interpreter(*model, &(struct part){.site = package->site});
        import(*model, package->site, package->name, "");
    }
    return *model;
}

struct package *package_to_import_for(const struct process_model *model,
                                      const struct dependency *library)
{
    const struct opened_file *opened = opened_file_of(model, library);
    if (!library->file || !library->needed_by || !opened || library->found_by == FOUND_IN_CACHE ||
        library->found_by == FOUND_IN_SYSTEM)
        return NULL;
    struct package *owner = package_of(library->path);
    if (!owner || packages_are_kin(owner, opened->package))
        return NULL;
    const struct process_model *imported = model_of_import(model->roots, owner);
    const struct dependency *there = process_library(&imported->process, library->name);
    bool loads = (there && there->file && there->found_by != FOUND_NOWHERE) ||
                 package_that_opens(imported, OPENS, library->name, owner, owner);
    return loads ? owner : NULL;
}

/* In a package, a file that no import leads to may never be loaded. But a module that lies in no
 * package with an __init__.py is one that users import by its own name. */
static bool is_asked_for(const struct part *part, const struct root *root)
{
    if (root->is_named || !part->module)
        return true;
    return contents_of(root->file)->is_extension && !part->is_imported_as_is && root->package &&
           !elf_file_at(
               format("%s/%s/__init__.py", root->package->site->path, root->package->name)) &&
           !elf_file_at(format("%s/__init__.py", directory_of(root->path)));
}

/* Python loads the modules, and they load the libraries. */
static void load_roots(struct process_model *model, const struct part *part)
{
    struct map needed = {0};
    FOR_EACH (const struct root, root, part->roots)
        FOR_EACH (const char, name, root->file->needed)
            *map_place(&needed, name) = (void *)root;
    enum { EXTENSIONS, OPENED, NEEDED };
    for (int turn = EXTENSIONS; turn <= NEEDED; turn++)
        FOR_EACH (const struct root, root, part->roots) {
            const char *name = root->file->soname ? root->file->soname : file_name_of(root->path);
            int own_turn = contents_of(root->file)->is_extension ? EXTENSIONS
                           : map_get(&needed, name)              ? NEEDED
                                                                 : OPENED;
            if (own_turn == turn)
                load_directly(model, root->path, root->file, root,
                              !model->inputs.may_not_happen && is_asked_for(part, root));
        }
}

/* A module's packages are imported before it, and may open libraries for it. */
static const char *modules_of_roots(const struct part *part)
{
    const char *modules = "";
    FOR_EACH (const struct root, root, part->roots)
        if (root->package && contents_of(root->file)->is_extension)
            modules = format("%s %s", modules, module_at(root->package, root->path));
    return modules;
}

static void load_module(struct process_model *model, const struct part *part)
{
    struct process_model *alone = empty_model(model->roots);
    start_interpreter(alone, part);
    load_roots(alone, part);
    bool is_of_interest = part->is_imported_as_is;
    FOR_EACH (const struct dependency, library, alone->process.loaded)
        is_of_interest |= library->found_by == FOUND_NOWHERE || uses_cuda(library->file);

    start_interpreter(model, part);
    /* An extension of PyTorch is imported after torch, by its own package or by the user. */
    FOR_EACH (const struct dependency, library, alone->process.loaded) {
        bool is_direct = library->needed_by && library->needed_by == library->root;
        struct package *first = is_of_interest && is_direct && !part->is_imported_as_is
                                    ? package_to_import_for(alone, library)
                                    : NULL;
        if (first)
            import(model, first->site, first->name, "");
    }
    if (is_of_interest)
        import(model, part->site, part->module, modules_of_roots(part));
    load_roots(model, part);
}

static const struct part *last_module(const struct process_model *model)
{
    const struct part *last = NULL;
    FOR_EACH (const struct part, part, model->inputs.parts)
        last = part->site ? part : last;
    return last;
}

const char *python_command(const struct process_model *model)
{
    const struct part *part = last_module(model);
    const char *python = site_interpreter(part->site);
    /* An interpreter finds its own environment's packages. */
    bool is_found =
        part->is_imported_as_is || (python && has_suffix(part->site->path, "-packages"));
    return format("%s%s", is_found ? "" : format("env PYTHONPATH=%s ", quoted(part->site->path)),
                  python ? quoted(python) : "python3");
}

const char *import_command(const struct process_model *model, const struct list *modules)
{
    const char *statement = "import";
    FOR_EACH (const char, module, *modules)
        statement = format("%s%s %s", statement, module == modules->items[0] ? "" : ",", module);
    return format("%s -c %s", python_command(model), quoted(statement));
}

static const char *command_of(const struct process_model *model)
{
    const struct root *program = model->inputs.program;
    if (program)
        return quoted(strchr(program->path, '/') && *program->path != '-'
                          ? program->path
                          : format("./%s", program->path));
    return model->modules.count && last_module(model) ? import_command(model, &model->modules)
                                                      : NULL;
}

struct process_inputs inputs_with_library(const struct root *program, const struct root *library)
{
    struct process_inputs inputs = {.program = program};
    struct part *part = allocate(sizeof *part);
    list_add(&part->roots, library);
    list_add(&inputs.parts, part);
    return inputs;
}

struct process_model *model_of(const struct roots *roots, struct process_inputs inputs)
{
    struct process_model *model = empty_model(roots);
    model->inputs = inputs;
    if (inputs.program)
        load_directly(model, inputs.program->path, inputs.program->file, inputs.program,
                      inputs.program->is_named || !package_of(inputs.program->path));
    FOR_EACH (const struct part, part, inputs.parts) {
        if (part->module)
            load_module(model, part);
        else
            load_roots(model, part);
    }
    model->command = command_of(model);
    return model;
}

const struct opened_file *opened_file_of(const struct process_model *model,
                                         const struct dependency *library)
{
    return map_get(&model->opened_by_path, library->root->file->path);
}

const char *owner_name(const struct process_model *model, const struct dependency *library)
{
    const struct opened_file *opened = opened_file_of(model, library);
    return opened && opened->package ? opened->package->name : library->root->path;
}
