#include "cli/why/story.h"

#include "cli/check/nvidia_libraries.h"
#include "cli/check/phrases.h"
#include "cli/machine/drivers.h"
#include "cli/machine/installed.h"
#include "cli/machine/program.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "image/identify.h"

const char *real_path_of(const struct load *load)
{
    const struct driver *behind =
        path_is_private_link(load->path) ? driver_at(load->path, "") : NULL;
    if (behind)
        return behind->path;
    /* A run path gives the loader paths such as torch/lib/../../nvidia/cublas/lib. */
    const char *directory = strstr(load->path, "/../") ? real_path(directory_of(load->path)) : NULL;
    return directory ? format("%s/%s", directory, file_name_of(load->path)) : load->path;
}

struct elf_file *real_file_of(const struct load *load)
{
    struct elf_file *file = load->path ? elf_file_at(load->path) : NULL;
    return file && !file->problem && !is_of_cudashim(file) ? file : NULL;
}

bool has_loaded_like(const struct trace *trace, const char *name)
{
    FOR_EACH (const struct load, load, trace->loads) {
        const struct elf_file *file = load->was_undone ? NULL : real_file_of(load);
        if (file &&
            strcmp(part_name(file->soname ? file->soname : load->name), part_name(name)) == 0)
            return true;
    }
    return false;
}

const char *program_name(const struct trace *trace)
{
    return trace->loads.count ? ((struct load *)trace->loads.items[0])->name : "a child";
}

struct list fields_of(const char *event, const char *kind, size_t count)
{
    struct list fields = {0};
    char *rest =
        has_prefix(event, format("%s ", kind)) ? format("%s", event + strlen(kind) + 1) : NULL;
    while (rest && fields.count + 1 < count)
        list_add(&fields, strsep(&rest, "|"));
    if (rest)
        list_add(&fields, rest);
    return fields.count == count ? fields : (struct list){0};
}

static struct elf_file *real_library_in(const struct trace *trace, enum table table)
{
    FOR_EACH (const struct load, load, trace->loads) {
        struct elf_file *file = real_file_of(load);
        if (file && file->table == table && is_real_library(file, table))
            return file;
    }
    return NULL;
}

static void tell_library(struct story *story, const struct trace *trace, const struct load *load)
{
    struct elf_file *file = real_file_of(load);
    if (file && !load->was_undone && (file->table != TABLE_NONE || is_of_nvidia(load->name)))
        list_add_text_once(&story->loaded, real_path_of(load));
    if (!load->path && is_of_nvidia(load->name) && !has_loaded_like(trace, load->name))
        list_add_text_once(&story->not_found, load->name);
    struct elf_file *own = load->path && !file ? elf_file_at(load->path) : NULL;
    if (own && is_stand_in(own) && !real_library_in(trace, own->table))
        list_add_text_once(&story->not_found, table_soname(own->table));
    /* The driver is probed for every function that its caller knows. */
    if (file && load->lacks && file->table != TABLE_DRIVER &&
        (is_of_nvidia(load->name) || nvidia_library_of_function(load->lacks) ||
         function_find(load->lacks) != FUNCTION_COUNT))
        list_add_text_once(&story->lacking,
                           format("%s for %s", load->lacks, short_path(load->path)));
}

/* A library that came by run's variables took the shim, unless the loader finds it without them. */
static void tell_help_in_finding(struct story *story, const struct trace *trace,
                                 const struct load *load, const struct list *added)
{
    bool is_added = load->path && (list_has_text(added, load->name) ||
                                   list_has_text(added, directory_of(load->path)));
    struct elf_file *given = is_added ? elf_file_at(load->path) : NULL;
    if (!given || given->table == TABLE_NONE)
        return;
    const char *name = strchr(load->name, '/') ? table_soname(given->table) : load->name;
    struct elf_file *real = real_library_in(trace, given->table);
    struct list asker = program_libraries(locate_command(load->asker));
    struct elf_file *plain = dependency_find(asker.items[0], name)->file;
    FOR_EACH (const struct dependency, library, asker)
        plain = strcmp(library->name, name) == 0 ? library->file : plain;
    if (real && real != plain)
        list_add_text_once(&story->reasons, format("It got %s as %s, where the loader gives %s",
                                                   real->path, name, plain ? plain->path : "none"));
    else if (!real && !plain && load->is_needed)
        list_add_text_once(&story->reasons,
                           format("It started without %s, which the loader does not find", name));
}

/* The loader would have refused such a file, even if it never calls the function. */
static void tell_help_in_starting(struct story *story, const struct trace *trace,
                                  const struct load *load)
{
    const struct elf_file *file = load->is_lazy || load->was_undone || !load->path
                                      ? NULL
                                      : elf_file_at(locate_command(load->path));
    if (!file || !file->imports.count)
        return;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        struct elf_file *real = real_library_in(trace, table);
        struct list absent = {0};
        FOR_EACH (const struct import, import, file->imports)
            if (real && import->table == table && import->function != FUNCTION_COUNT &&
                !elf_file_exports(real, import->name))
                list_add(&absent, import->name);
        if (absent.count)
            list_add_text_once(&story->reasons,
                               format("%s needs %s, which %s lacks", short_path(load->path),
                                      some_of(&absent), real->path));
    }
}

static void tell_event(struct story *story, const struct trace *trace, const char *event)
{
    const struct {
        const char *kind;
        size_t fields;
        struct list *list;
    } kinds[] = {{"bridged", 1, &story->bridged},   {"emulated", 1, &story->emulated},
                 {"wrapped", 1, &story->wrapped},   {"stub", 2, &story->stubs},
                 {"repaired", 2, &story->repaired}, {"no-code", 3, &story->refused},
                 {"unrepaired", 3, &story->refused}};
    for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++) {
        struct list fields = fields_of(event, kinds[at].kind, kinds[at].fields);
        if (!fields.count)
            continue;
        const char *subject = fields.items[fields.count - 1];
        /* Kernels that lie in no file have no subject, and are named by their program. */
        const char *whose = *subject
                                ? format("of %s", short_path(subject))
                                : format("that %s made or read while it ran", program_name(trace));
        list_add_text_once(kinds[at].list, *subject ? subject : format("those %s", whose));
        if (kinds[at].list == &story->repaired)
            list_add_text_once(&story->reasons,
                               format("The driver would have refused the kernels %s. They were %s",
                                      whose, (char *)fields.items[0]));
    }
}

struct story story_of(const struct traces *traces, const struct list *added)
{
    struct story story = {0};
    FOR_EACH (const struct trace, trace, traces->all) {
        FOR_EACH (const struct load, load, trace->loads) {
            tell_library(&story, trace, load);
            tell_help_in_finding(&story, trace, load, added);
            tell_help_in_starting(&story, trace, load);
        }
        FOR_EACH (const char, event, trace->events)
            tell_event(&story, trace, event);
    }
    if (story.bridged.count)
        list_add(&story.reasons, format("It called %s, which the shim did through the driver",
                                        some_of(&story.bridged)));
    if (story.emulated.count)
        list_add(&story.reasons,
                 format("It called %s, which the shim emulated", some_of(&story.emulated)));
    if (story.stubs.count)
        list_add(
            &story.reasons,
            format("It called %s, which nothing here has, and got an error in place of a crash",
                   some_of(&story.stubs)));
    return story;
}
