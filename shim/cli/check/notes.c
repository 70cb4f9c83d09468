/* What is worth knowing about a file, though it is no cause of failure. */
#include "cli/check/contents.h"
#include "cli/check/examine.h"
#include "cli/check/phrases.h"
#include "cli/machine/drivers.h"
#include "cli/machine/static_runtime.h"
#include "cli/machine/two_runtimes.h"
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

/* Calls go to the first library that has the name. Those that were linked to the shim ask for a
 * version that only it has. */
static const struct dependency *runtime_before_shim(const struct examination *examination,
                                                    const struct dependency *user)
{
    const struct dependency *shim = shim_in(examination->scene);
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

static void note_shim(struct examination *examination, const struct dependency *user)
{
    struct elf_file *file = user->file;
    const struct contents *contents = contents_of(file);
    const char *kind = contents->embeds_shim ? "shim-embedded" : NULL, *how = "embedded";
    FOR_EACH (const char, name, file->needed) {
        const struct dependency *library = process_library(&examination->scene->process, name);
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

static void note_lookups(struct examination *examination, const struct dependency *user,
                         enum table table)
{
    const struct provider *provider = &examination->plain[table];
    struct list late = {0}, absent = {0};
    FOR_EACH (const char, name, contents_of(user->file)->looked_up) {
        int since = function_since(table, function_find(name));
        if (since <= (table == TABLE_DRIVER ? OLDEST_LISTED_DRIVER : table_major(table) * 1000))
            continue;
        list_add(&late, name);
        if (provider->file ? !elf_file_exports(provider->file, name)
                           : provider->release && provider->release < since)
            list_add(&absent, name);
    }
    if (!late.count)
        return;
    /* Programs probe the driver for its later functions all the time, and do without them. */
    if (absent.count && table != TABLE_DRIVER) {
        struct cause *cause =
            cause_for(examination, CAUSE_LATE_LOOKUP, user->file->path, user, false);
        cause->table = table;
        cause->has = provider->release;
        cause->names = absent;
    }
    const char *path = user->file->path, *command = examination->scene->command;
    const char *text =
        absent.count
            ? format("%s may look up %s with dlsym, which the CUDA %s %s lacks. If it cannot do "
                     "without: %s",
                     short_path(path), some_of(&absent), release_text(provider->release),
                     table == TABLE_DRIVER ? "driver" : "runtime",
                     under_shim(stand_in_option(table), command))
            : format("%s may look up %s with dlsym, which older releases lack", short_path(path),
                     some_of(&late));
    add_note(examination->analysis, table == TABLE_DRIVER ? "driver-lookup" : "runtime-lookup",
             path, text)
        ->is_minor = !absent.count || table != TABLE_DRIVER;
}

/* The runtime that the file calls, or else the first of the process, or else a supposed one. */
static enum table runtime_of(struct examination *examination, const struct elf_file *file)
{
    FOR_EACH (const struct import, import, file->imports)
        if (import->table != TABLE_DRIVER && import->table != TABLE_UNVERSIONED)
            return import->table;
    const struct question *question = &examination->analysis->question;
    enum table table = examination->first_runtime;
    for (enum table next = TABLE_FIRST_RUNTIME; table == TABLE_NONE && next < LIBRARY_COUNT; next++)
        if (question->supposed[next]) {
            table = next;
            examination->plain[table].release = question->supposed[table];
        }
    return table;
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
    if (!contents_of(file)->looked_up.count)
        return;
    note_lookups(examination, user, TABLE_DRIVER);
    if (runtime_of(examination, file) != TABLE_NONE)
        note_lookups(examination, user, runtime_of(examination, file));
}

void examine_hazards(struct examination *examination)
{
    struct second_runtime second = second_runtime_among(&examination->libraries);
    if (second.path)
        add_note(examination->analysis, "preload-two-runtimes", second.path,
                 format("With the shim preloaded, %s. To leave the preload out: %s", second.text,
                        under_shim(" --no-preload", examination->scene->command)));
}
