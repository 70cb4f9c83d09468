#include "cli/check/scene.h"

#include "cli/check/contents.h"
#include "cli/check/copies.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

static bool is_in_nvidias_wheel(const char *path)
{
    return package_of(path) && strcmp(package_of(path)->name, "nvidia") == 0;
}

/* PyTorch from 2.6 opens nvJitLink's wheel itself, so that cuSPARSE gets no other copy. What a
 * package's own libraries need may be loaded before it does so. */
static const char *copy_opened_first(const struct scene *scene, const struct dependency *found)
{
    const struct package *package = package_of(found->root->path);
    if (!package || !package_prefers_wheel(&scene->importer, found->name, package) ||
        !contents_of(found->needed_by->file)->is_nvidias || is_in_nvidias_wheel(found->path))
        return NULL;
    struct list copies = copies_of(scene->roots, found->needed_by, found->name);
    FOR_EACH (const char, path, copies)
        if (is_in_nvidias_wheel(path))
            return path;
    return NULL;
}

static const char *supply(struct process *process, const struct dependency *found)
{
    const struct scene *scene = (struct scene *)process;
    if (found->file)
        return copy_opened_first(scene, found);
    struct list copies = copies_of(scene->roots, found->needed_by, found->name);
    FOR_EACH (const char, path, copies)
        if (copy_suffices(elf_file_at(path), found->needed_by->file))
            return path;
    return copies.count ? copies.items[0] : NULL;
}

static void load_member(struct scene *scene, const char *path, struct elf_file *file,
                        const struct root *root, bool is_certain)
{
    const struct dependency *entry = process_load(&scene->process, path, file);
    if (entry->needed_by)
        return;
    struct member **member = (struct member **)map_place(&scene->member_by_path, file->path);
    if (!*member) {
        list_add(&scene->members, *member = allocate(sizeof **member));
        (*member)->entry = entry;
        (*member)->package = root ? root->package : package_of(path);
    }
    (*member)->root = root ? root : (*member)->root;
    (*member)->is_certain |= is_certain;
}

static void load_extension(const char *path, bool is_certain, void *scene)
{
    struct elf_file *file = elf_file_at(path);
    if (file && !file->problem)
        load_member(scene, file->path, file, NULL, is_certain);
}

static void load_uncertain_extension(const char *path, bool is_certain, void *scene)
{
    (void)is_certain;
    load_extension(path, false, scene);
}

/* The RPATH of an interpreter serves its modules: conda's finds the environment's libraries. */
static void start_interpreter(struct scene *scene, const struct part *part)
{
    const char *path = part->site ? site_interpreter(part->site) : NULL;
    struct elf_file *file = path ? elf_file_at(path) : NULL;
    if (scene->process.loaded.count || !file || file->problem)
        return;
    if (!part->roots.count ||
        ((const struct root *)part->roots.items[0])->file->machine == file->machine)
        process_load(&scene->process, path, file);
}

static struct scene *empty_scene(const struct roots *roots)
{
    struct scene *scene = allocate(sizeof *scene);
    scene->roots = roots;
    scene->process.supply = supply;
    scene->importer = (struct importer){.load = load_extension, .context = scene};
    return scene;
}

static void import(struct scene *scene, struct site *site, const char *module)
{
    scene->importer.home = site;
    python_import(&scene->importer, module);
    list_add_text_once(&scene->modules, module);
}

const struct scene *scene_of_import(const struct roots *roots, struct package *package)
{
    static struct map *scenes;
    void **scene = map_place(CACHED(scenes), format("%s/%s", package->site->path, package->name));
    if (!*scene) {
        *scene = empty_scene(roots);
        start_interpreter(*scene, &(struct part){.site = package->site});
        import(*scene, package->site, package->name);
    }
    return *scene;
}

struct package *package_to_import_for(const struct scene *scene, const struct dependency *library)
{
    const struct member *member = member_of(scene, library);
    if (!library->file || !library->needed_by || !member || library->found_by == FOUND_IN_CACHE ||
        library->found_by == FOUND_IN_SYSTEM)
        return NULL;
    struct package *owner = package_of(library->path);
    if (!owner || packages_are_kin(owner, member->package))
        return NULL;
    const struct scene *imported = scene_of_import(scene->roots, owner);
    const struct dependency *there = process_library(&imported->process, library->name);
    bool loads = (there && there->file && there->found_by != FOUND_NOWHERE) ||
                 package_that_opens(&imported->importer, library->name, owner, owner);
    return loads ? owner : NULL;
}

/* Python loads the modules, and they load the libraries. */
static void load_roots(struct scene *scene, const struct part *part)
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
                load_member(scene, root->path, root->file, root, root->is_named || !part->module);
        }
}

/* A module's packages are imported before it, and may open libraries for it. */
static void import_packages_of_roots(struct scene *scene, const struct part *part)
{
    scene->importer.load = load_uncertain_extension;
    FOR_EACH (const struct root, root, part->roots)
        if (root->package && contents_of(root->file)->is_extension)
            python_import(&scene->importer, module_at(root->package, root->path));
    scene->importer.load = load_extension;
}

static void load_module(struct scene *scene, const struct part *part)
{
    struct scene *alone = empty_scene(scene->roots);
    start_interpreter(alone, part);
    load_roots(alone, part);
    bool is_of_interest = part->is_imported_as_is;
    FOR_EACH (const struct dependency, library, alone->process.loaded)
        is_of_interest |= library->found_by == FOUND_NOWHERE || uses_cuda(library->file);

    start_interpreter(scene, part);
    /* An extension of PyTorch is imported after torch, by its own package or by the user. */
    FOR_EACH (const struct dependency, library, alone->process.loaded) {
        bool is_direct = library->needed_by && library->needed_by == library->root;
        struct package *first = is_of_interest && is_direct && !part->is_imported_as_is
                                    ? package_to_import_for(alone, library)
                                    : NULL;
        if (first)
            import(scene, first->site, first->name);
    }
    if (is_of_interest) {
        import(scene, part->site, part->module);
        import_packages_of_roots(scene, part);
    }
    load_roots(scene, part);
}

const char *import_command(const struct scene *scene, const struct list *modules)
{
    const struct part *part = scene->cast.parts.items[scene->cast.parts.count - 1];
    const char *python = site_interpreter(part->site), *statement = "import";
    FOR_EACH (const char, module, *modules)
        statement = format("%s%s %s", statement, module == modules->items[0] ? "" : ",", module);
    /* An interpreter finds its own environment's packages. */
    const char *path = python && (has_suffix(part->site->path, "-packages") ||
                                  has_suffix(part->site->path, ".whl"))
                           ? ""
                           : format("env PYTHONPATH=%s ", quoted(part->site->path));
    return format("%s%s -c %s", part->is_imported_as_is ? "" : path,
                  python ? quoted(python) : "python3", quoted(statement));
}

static const char *command_of(const struct scene *scene)
{
    const struct root *program = scene->cast.program;
    if (program)
        return quoted(strchr(program->path, '/') && *program->path != '-'
                          ? program->path
                          : format("./%s", program->path));
    const struct part *part = scene->cast.parts.items[scene->cast.parts.count - 1];
    return scene->modules.count && part->site ? import_command(scene, &scene->modules) : NULL;
}

struct cast cast_of_library(const struct root *program, const struct root *library)
{
    struct cast cast = {.program = program};
    struct part *part = allocate(sizeof *part);
    list_add(&part->roots, library);
    list_add(&cast.parts, part);
    return cast;
}

struct scene *scene_of(const struct roots *roots, struct cast cast)
{
    struct scene *scene = empty_scene(roots);
    scene->cast = cast;
    if (cast.program)
        load_member(scene, cast.program->path, cast.program->file, cast.program, true);
    FOR_EACH (const struct part, part, cast.parts) {
        if (part->module)
            load_module(scene, part);
        else
            load_roots(scene, part);
    }
    scene->command = command_of(scene);
    return scene;
}

const struct member *member_of(const struct scene *scene, const struct dependency *library)
{
    return map_get(&scene->member_by_path, library->root->file->path);
}

const char *member_name(const struct scene *scene, const struct dependency *library)
{
    const struct member *member = member_of(scene, library);
    return member && member->package ? member->package->name : library->root->path;
}
