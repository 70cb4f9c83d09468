#include "cli/check/notes.h"

#include "cli/machine/drivers.h"
#include "cli/machine/static_runtime.h"
#include "cli/machine/two_runtimes.h"
#include "cli/model/contents.h"
#include "cli/model/copies.h"
#include "cli/model/phrases.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "image/identify.h"

static void note_static_runtime(struct analysis *analysis, struct elf_file *file)
{
    int release = static_runtime_release(file);
    add_note(analysis, "static-runtime", file->path,
             format("%s links cudart statically%s", short_path(file->path),
                    release ? format(" (%s or a later %d.x)", release_text(release), release / 1000)
                            : ""))
        ->is_minor = contents_of(file)->is_nvidias;
}

static void note_shim(struct examination *examination, const struct dependency *user)
{
    struct elf_file *file = user->file;
    const struct contents *contents = contents_of(file);
    const char *kind = contents->embeds_shim ? "shim-embedded" : NULL, *how = "embedded";
    FOR_EACH (const char, name, file->needed) {
        const struct dependency *library = process_library(&examination->model->process, name);
        if (library && library->file ? !library->file->is_shim : !has_prefix(name, "libcudashim"))
            continue;
        bool is_renamed = strcmp(file_name_of(name), SHIM_SONAME) != 0;
        kind = is_renamed                     ? "shim-renamed"
               : contents->was_linked_to_shim ? "shim-linked"
                                              : "shim-patched";
        how = is_renamed                     ? format("a renamed copy, %s", name)
              : contents->was_linked_to_shim ? "linked"
                                             : "patched in";
    }
    if (!kind || is_stand_in(file) || is_front(file))
        return;
    add_note(examination->analysis, kind, file->path,
             format("%s already uses the shim (%s)", short_path(file->path), how));
    const struct dependency *runtime = runtime_before_shim(examination, user);
    if (runtime && !contents->embeds_shim)
        add_note(examination->analysis, "shim-beaten", file->path,
                 format("%s is loaded before the shim, and beats it: the shim gets only those "
                        "calls of %s that this runtime lacks",
                        runtime->file->path, file->path));
}

static bool could_be_opened(const struct examination *examination, const struct dependency *user,
                            const char *name)
{
    const struct analysis *analysis = examination->analysis;
    const struct dependency *loaded = process_library(&examination->model->process, name);
    return is_supposed(&analysis->question, table_named(name)) ||
           (analysis->question.supposes_driver && ships_with_driver(name)) ||
           (loaded && loaded->file) || dependency_find(user, name)->file ||
           copies_of(&analysis->roots, user, name).count;
}

/* A file may hold the names of several versions of a library, and try each. One is enough. */
static void add_absent_names(struct examination *examination, const struct dependency *user)
{
    struct analysis *analysis = examination->analysis;
    const struct list *names = &contents_of(user->file)->library_names;
    struct map found = {0};
    FOR_EACH (const char, name, *names)
        if (could_be_opened(examination, user, name))
            map_add(&found, part_name(name));
    FOR_EACH (const char, name, *names) {
        if (map_get(&found, part_name(name)))
            continue;
        if (!analysis->absent_names.count)
            analysis->first_with_absent_name = user->file->path;
        list_add_text_once(&analysis->absent_names, name);
    }
}

void note_absent_names(struct analysis *analysis)
{
    if (analysis->absent_names.count)
        add_note(analysis, "absent-names", analysis->first_with_absent_name,
                 format("The files hold the names of libraries that are absent: %s. Only `cudashim "
                        "why` sees what is really opened",
                        all_of(&analysis->absent_names)));
}

void examine_file_for_notes(struct examination *examination, const struct dependency *user)
{
    struct elf_file *file = user->file;
    if (has_static_runtime(file))
        note_static_runtime(examination->analysis, file);
    FOR_EACH (const char, name, file->needed)
        if (names_a_runtime(name) && soname_major(name) && table_named(name) == TABLE_NONE)
            add_note(examination->analysis, "other-major", file->path,
                     format("%s needs a runtime of a major that the shim does not cover: its calls "
                            "are not checked",
                            file->path));
    note_shim(examination, user);
    add_absent_names(examination, user);
}

void examine_hazards(struct examination *examination)
{
    struct second_runtime second = second_runtime_among(&examination->libraries);
    if (second.path)
        add_note(examination->analysis, "preload-two-runtimes", second.path,
                 format("With the shim preloaded, %s. To leave the preload out: %s", second.text,
                        under_shim(" --no-preload", examination->model->command)));
}
