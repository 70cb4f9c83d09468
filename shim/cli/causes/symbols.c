/* Whether each of NVIDIA's libraries that a file gets is the one that it was linked to, or as good.
 */
#include "cli/causes/examine.h"
#include "cli/machine/drivers.h"
#include "cli/model/contents.h"
#include "cli/support/names.h"
#include "image/identify.h"

static bool exports(const struct dependency *library, const struct library_import *import)
{
    return contents_of(library->file)->library == import->library &&
           elf_file_exports(library->file, import->name);
}

/* The one that the import's version names, or else the first of its kind that the file needs. */
static const struct dependency *library_for(const struct examination *examination,
                                            const struct dependency *user,
                                            const struct library_import *import)
{
    const struct process *process = &examination->model->process;
    const struct dependency *found = NULL;
    FOR_EACH (const char, name, user->file->needed) {
        const struct dependency *library = process_library(process, name);
        bool is_named = import->version && strcmp(name, import->version) == 0;
        if (library && (is_named || (!found && (library->file ? contents_of(library->file)->library
                                                              : nvidia_library_named(name)) ==
                                                   import->library)))
            found = library;
    }
    FOR_EACH (const struct dependency, library, examination->libraries)
        if (!found && library != user && contents_of(library->file)->library == import->library)
            found = library;
    return found;
}

/* A copy that only another plugin has loaded is out of the file's sight. */
static bool is_resolved(const struct examination *examination, const struct dependency *user,
                        const struct dependency *expected, const struct library_import *import)
{
    if (exports(expected, import))
        return true;
    FOR_EACH (const struct dependency, library, examination->libraries) {
        const struct object *object = elf_file_object(library->file);
        bool is_in_sight = !import->version || library->root == user->root ||
                           library->root == library->program ||
                           library->found_by == FOUND_BY_PRELOAD;
        if (is_in_sight && object && object_symbol(object, import->name) &&
            (!import->version || object_defines_version(object, import->version) ||
             !object_tag_value(object, DT_VERDEF)))
            return true;
    }
    return false;
}

static struct cause *blame(struct examination *examination, enum cause_kind kind,
                           const struct dependency *user, const struct dependency *library,
                           const char *name)
{
    struct cause *cause = cause_for(examination, kind, library->file->path, user, true);
    cause->name = name;
    cause->library = library;
    cause->is_beyond_shim = true;
    return cause;
}

/* People link one major's name to another's file, and the loader then misses the version. */
static const char *mismatch(const struct dependency *user, const struct dependency *library,
                            const char *name)
{
    struct elf_file *file = library->file;
    const struct object *own = elf_file_object(user->file), *given = elf_file_object(file);
    if (!own || !given || file->is_shim || is_stand_in(file))
        return NULL;
    if (is_link_stub(file))
        return "is the toolkit's link stub, which does nothing";
    if (object_needs_version(own, name) && object_tag_value(given, DT_VERDEF) &&
        !object_defines_version(given, name))
        return format("is really %s", file->soname ? file->soname : "another library");
    return NULL;
}

static void examine_needed(struct examination *examination, const struct dependency *user)
{
    FOR_EACH (const char, name, user->file->needed) {
        enum table table = table_named(name);
        const struct dependency *library = process_library(&examination->model->process, name);
        if (!library || !library->file || !nvidia_library_named(name) || table == TABLE_DRIVER ||
            is_supposed(&examination->analysis->question, table))
            continue;
        /* To map the importing file takes the most time, and the name alone most often shows that
         * all is well.
         */
        const char *soname = library->file->soname;
        bool is_usual = soname && strcmp(soname, name) == 0 && library->file->needed.count;
        const char *problem = is_usual ? NULL : mismatch(user, library, name);
        if (problem)
            blame(examination, CAUSE_WRONG_LIBRARY, user, library, name)->detail = problem;
    }
}

void examine_symbols(struct examination *examination, const struct dependency *user)
{
    examine_needed(examination, user);
    FOR_EACH (const struct library_import, import, contents_of(user->file)->imports) {
        if (import->library->ships == WITH_DRIVER &&
            examination->analysis->question.supposes_driver)
            continue;
        const struct dependency *library = library_for(examination, user, import);
        if (!library || !library->file || !elf_file_object(library->file) ||
            is_resolved(examination, user, library, import) ||
            map_get(&examination->analysis->causes_by_key[CAUSE_WRONG_LIBRARY],
                    library->file->path))
            continue;
        const char *name = library->file->soname ? library->file->soname : library->name;
        cause_add_name(blame(examination, CAUSE_OLD_LIBRARY, user, library, name), import->name);
    }
}
