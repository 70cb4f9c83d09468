/* Keeps the causes and notes of an analysis, each once. */
#include "cli/causes/examine.h"
#include "cli/machine/own_files.h"
#include "cli/machine/static_runtime.h"
#include "cli/model/contents.h"
#include "image/identify.h"

#include <stdio.h>

bool are_new(struct analysis *analysis, const struct circumstances *met)
{
    char key[256];
    int length = snprintf(key, sizeof key, "%p %d %d %x %d", (void *)met->file, met->has_shim,
                          met->is_certain, met->linked_tables, met->kernels_on_driver);
    for (enum table table = TABLE_DRIVER; table < TABLE_COUNT; table++)
        length += snprintf(key + length, sizeof key - length, " %p", (void *)met->libraries[table]);
    return !map_get(&analysis->examined, key) && map_add(&analysis->examined, format("%s", key));
}

const struct dependency *shim_in(const struct process_model *model)
{
    FOR_EACH (const struct dependency, library, model->process.loaded)
        if (library->file && library->file->is_shim && library->found_by != FOUND_NOWHERE)
            return library;
    return NULL;
}

/* Calls go to the first library that has the name. Those that were linked to the shim ask for a
 * version that only it has. */
const struct dependency *runtime_before_shim(const struct examination *examination,
                                             const struct dependency *user)
{
    const struct dependency *shim = shim_in(examination->model);
    if (!shim || contents_of(user->file)->was_linked_to_shim)
        return NULL;
    FOR_EACH (const struct dependency, library, examination->libraries) {
        if (library == shim)
            break;
        enum table table = library->file->table;
        if (table != TABLE_NONE && table != TABLE_DRIVER && !is_stand_in(library->file) &&
            (library->root == user->root || library->root == library->program))
            return library;
    }
    return NULL;
}

/* Whether the shim comes with the program, before glibc. */
static bool shim_has_dlsym(const struct process_model *model)
{
    FOR_EACH (const struct dependency, library, model->process.loaded)
        if (library->file && elf_file_exports(library->file, "dlsym"))
            return library == shim_in(model) &&
                   (library->found_by == FOUND_BY_PRELOAD || library->root == library->program);
    return false;
}

/* Code that opens the driver by itself, as a static runtime does, is reached only through the
 * shim's dlsym or a front. Runtime 11 passes a front by. */
static bool shim_sees_kernels(const struct examination *examination, const struct dependency *user)
{
    struct elf_file *file = user->file;
    const struct dependency *driver = examination->entries[TABLE_DRIVER];
    if (contents_of(file)->embeds_shim ||
        (driver && is_front(driver->file) && runtime_major_of(file) != 11))
        return true;
    bool passes_shim_by =
        has_static_runtime(file) || !file->imports.count || runtime_before_shim(examination, user);
    return passes_shim_by ? shim_has_dlsym(examination->model)
                          : shim_in(examination->model) != NULL;
}

struct cause *cause_for(struct examination *examination, enum cause_kind kind, const char *key,
                        const struct dependency *user, bool is_sure)
{
    struct analysis *analysis = examination->analysis;
    const struct process_model *model = examination->model;
    bool is_doubt = !is_sure || !is_certain(model, user);
    void **place =
        map_place(&(is_doubt ? analysis->doubts_by_key : analysis->causes_by_key)[kind], key);
    if (!*place)
        list_add(is_doubt ? &analysis->doubts : &analysis->causes,
                 *place = NEW(struct cause, .kind = kind, .key = key, .model = model, .user = user,
                              .is_doubt = is_doubt, .table = TABLE_NONE));
    struct cause *cause = *place;
    cause->is_in_several_processes |= model != cause->model;
    bool is_of_kernels = kind >= CAUSE_NEWER_PTX && kind <= CAUSE_NEWER_COMPILER;
    cause->lacks_shim |= is_of_kernels ? !shim_sees_kernels(examination, user) : !shim_in(model);
    if (map_add(&cause->has_file, user->file->path))
        list_add(&cause->files, user->file->path);
    return cause;
}

void cause_add_name(struct cause *cause, const char *name)
{
    if (map_add(&cause->has_name, name))
        list_add(&cause->names, name);
}

struct note *add_note(struct analysis *analysis, const char *kind, const char *path,
                      const char *text)
{
    struct list *notes = map_list(&analysis->notes_by_path, path);
    FOR_EACH (struct note, known, *notes)
        if (strcmp(known->kind, kind) == 0)
            return known;
    struct note *note = NEW(struct note, kind, path, text, false);
    list_add(notes, note);
    list_add(&analysis->notes, note);
    return note;
}

bool has_provider(const struct analysis *analysis, enum table table)
{
    for (size_t at = 0; table != TABLE_NONE && at < analysis->providers[table].count; at++)
        if (((struct provider *)analysis->providers[table].items[at])->release)
            return true;
    return false;
}

bool finding_is_served(const struct finding *finding)
{
    bool is_routed =
        finding->route != CUDASHIM_ROUTE_STUB && finding->route != CUDASHIM_ROUTE_UNKNOWN;
    bool still_fails =
        finding->outcome == OUTCOME_DRIVER_TOO_OLD && finding->route == CUDASHIM_ROUTE_FORWARDED;
    return is_routed && !still_fails;
}

bool cause_is_served(const struct cause *cause)
{
    if (cause->needs_compat)
        return true;
    FOR_EACH (const struct finding, finding, cause->findings)
        if (!finding_is_served(finding))
            return false;
    /* A stand-in starts the program, and serves nothing. */
    return !cause->is_beyond_shim && cause->kind != CAUSE_MISSING_LIBRARY &&
           (!cause->needs_compiler || cause->compiler);
}

bool cause_is_cured(const struct cause *cause)
{
    return cause_is_served(cause) && !cause->lacks_shim && !cause->needs_compat;
}

static bool are_accepted(const struct analysis *analysis, struct list causes)
{
    FOR_EACH (const struct cause, cause, causes)
        if (!(analysis->question.accepts_shim ? cause_is_served(cause) : cause_is_cured(cause)))
            return false;
    return true;
}

bool analysis_passes(const struct analysis *analysis)
{
    return are_accepted(analysis, analysis->causes) &&
           (!analysis->question.fails_on_doubt || are_accepted(analysis, analysis->doubts)) &&
           !analysis->roots.unreadable.count;
}
