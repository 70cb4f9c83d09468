/* Keeps the causes and notes of an analysis, each once. */
#include "cli/check/analysis.h"
#include "cli/check/contents.h"

#include <stdio.h>

bool is_first_time(struct analysis *analysis, const char *pattern, ...)
{
    char key[4 * MAX_NAME];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(key, sizeof key, pattern, arguments);
    va_end(arguments);
    if (map_get(&analysis->seen, key))
        return false;
    *map_place(&analysis->seen, format("%s", key)) = analysis;
    return true;
}

const struct dependency *shim_in(const struct scene *scene)
{
    FOR_EACH (const struct dependency, library, scene->process.loaded)
        if (library->file && library->file->is_shim && library->found_by != FOUND_NOWHERE)
            return library;
    return NULL;
}

struct cause *cause_for(struct analysis *analysis, enum cause_kind kind, const char *key,
                        const struct scene *scene, const struct dependency *user)
{
    struct cause **place =
        (struct cause **)map_place(&analysis->seen, format("cause %d %s", kind, key));
    if (!*place) {
        list_add(&analysis->causes, *place = allocate(sizeof **place));
        **place = (struct cause){.kind = kind, .scene = scene, .user = user, .table = TABLE_NONE};
    }
    struct cause *cause = *place;
    cause->is_in_several_scenes |= scene != cause->scene;
    bool is_of_kernels = kind == CAUSE_NEWER_PTX || kind == CAUSE_COMPRESSION;
    bool has_own = is_of_kernels && contents_of(user->file)->repairs_kernels;
    cause->lacks_shim = cause->lacks_shim || !(has_own || shim_in(scene));
    if (is_first_time(analysis, "user %p %p", (void *)cause, (void *)user->file))
        list_add(&cause->files, user->file->path);
    return cause;
}

void cause_add_name(struct analysis *analysis, struct cause *cause, const char *name)
{
    if (is_first_time(analysis, "name %p %s", (void *)cause, name))
        list_add(&cause->names, name);
}

struct note *add_note(struct analysis *analysis, const char *kind, const char *path,
                      const char *text)
{
    void **note = map_place(&analysis->seen, format("note %s %s", kind, path));
    if (!*note) {
        list_add(&analysis->notes, *note = allocate(sizeof(struct note)));
        *(struct note *)*note = (struct note){kind, path, text, false};
    }
    return *note;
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
    return !cause->is_beyond_shim && cause->kind != CAUSE_MISSING_LIBRARY;
}

bool analysis_passes(const struct analysis *analysis)
{
    FOR_EACH (const struct cause, cause, analysis->causes)
        if (!analysis->question.accepts_shim || !cause_is_served(cause))
            return false;
    return !analysis->roots.unreadable.count;
}
