#include "cli/model/roots.h"

#include "cli/machine/own_files.h"
#include "cli/machine/program.h"
#include "cli/model/contents.h"
#include "cli/model/python_reader.h"
#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"
#include "image/identify.h"

#include <errno.h>
#include <fts.h>
#include <unistd.h>

void roots_add_unreadable(struct roots *roots, const char *path, const char *problem)
{
    struct unreadable *unreadable = NEW(struct unreadable, format("%s", path), problem);
    void **known = map_place(&roots->unreadable_by_path, unreadable->path);
    if (!*known)
        list_add(&roots->unreadable, *known = unreadable);
}

static void add_error(struct roots *roots, const char *path, int error)
{
    roots_add_unreadable(roots, path, format("cannot be read: %s", strerror(error)));
}

/* Most files of an environment are these, and to open each would take most of the time. */
static bool is_source_file(const char *name)
{
    static const char *const suffixes[] = {".py", ".pyc", ".pyi", ".h", ".hpp", ".cuh"};
    for (size_t at = 0; at < sizeof suffixes / sizeof *suffixes; at++)
        if (has_suffix(name, suffixes[at]))
            return true;
    return false;
}

static struct package *package_for(const char *path, struct elf_file *file)
{
    struct package *package = file->is_program ? NULL : package_of(path);
    return package || file->is_program || !contents_of(file)->is_extension ? package
                                                                           : package_alone(path);
}

static void add_root(struct roots *roots, const struct argument *argument, const char *path,
                     struct elf_file *file, bool is_named)
{
    list_add(&roots->all,
             NEW(struct root, path, file, package_for(path, file), argument, is_named, false));
    if (!file->is_program)
        list_add(map_list(&roots->by_name, file_name_of(path)), path);
}

static struct elf_file *image_file_at(const char *path)
{
    struct elf_file *file = plain_file_at(format("%s", path));
    return contents_of(file)->is_image ? file : NULL;
}

/* A script's files say nothing about the CUDA that it will load. */
static const char *hint_for(const char *path, const struct elf_file *file)
{
    const char *interpreter = program_of(absolute_path(path));
    if (has_suffix(path, ".py") ||
        (file->is_foreign && has_prefix(file_name_of(interpreter), "python") &&
         elf_file_at(interpreter) != file))
        return format("is a Python script: check what it imports with -m MODULE, or watch it with "
                      "`cudashim why -- python3 %s`",
                      quoted(path));
    return file->problem;
}

static void add_file(struct roots *roots, const struct argument *argument, const FTSENT *entry)
{
    bool is_named =
        entry->fts_level == FTS_ROOTLEVEL && !argument->module && !argument->is_of_wheel;
    if (!is_named && (is_source_file(entry->fts_name) ||
                      strcmp(build_for_own_python(entry->fts_path), entry->fts_path) != 0))
        return;
    struct elf_file *file = elf_file_at(entry->fts_path);
    if (!file && (is_named || (errno != ENOENT && errno != ELOOP && errno != ENOTDIR)))
        add_error(roots, entry->fts_path, errno);
    if (file && ((is_named && file->is_foreign) || is_image_name(entry->fts_name)) &&
        image_file_at(entry->fts_path))
        file = image_file_at(entry->fts_path);
    if (!file || (!is_named && (file->is_foreign || is_of_cudashim(file))))
        return;
    if (file->problem) {
        roots_add_unreadable(roots, file->path,
                             is_named ? hint_for(entry->fts_path, file) : file->problem);
        return;
    }
    add_root(roots, argument, format("%s", entry->fts_path), file, is_named);
}

/* The package of cudashim's wheel, and lib/cudashim of an installed tree, are not what was asked.
 */
static bool is_cudashims_directory(const FTSENT *entry)
{
    return entry->fts_level > FTS_ROOTLEVEL && strcmp(entry->fts_name, "cudashim") == 0 &&
           paths_matching(entry->fts_path, "{lib,..}/" SHIM_SONAME).count;
}

static int compare_entries(const FTSENT **one, const FTSENT **other)
{
    return strcmp((*one)->fts_name, (*other)->fts_name);
}

/* Inside a directory, a link to a file is followed, and a link to a directory is not. */
static void add_tree(struct roots *roots, struct argument given)
{
    char *path = format("%s", given.path);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    const struct argument *argument = NEW(struct argument, path, given.module, given.is_of_wheel);
    list_add(&roots->arguments, argument);
    FTS *tree = fts_open((char *[]){path, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, compare_entries);
    if (!tree) {
        add_error(roots, path, errno);
        return;
    }
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            add_error(roots, entry->fts_path, entry->fts_errno);
        else if (entry->fts_info == FTS_D && is_cudashims_directory(entry))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
            add_file(roots, argument, entry);
    }
    fts_close(tree);
}

static void add_wheel(struct roots *roots, const char *path)
{
    python_learn_environment();
    struct list answer = READER_ASK("unpacked", path);
    reader_require_success();
    if (answer.count < 2) {
        roots_add_unreadable(roots, path, answer.items[0]);
        return;
    }
    hide_path_prefix(answer.items[0]);
    python_add_site(answer.items[1]);
    for (size_t at = 2; at < answer.count; at++)
        add_tree(roots, (struct argument){answer.items[at], NULL, true});
}

void roots_add_module(struct roots *roots, const char *module)
{
    python_learn_environment();
    struct list answer = *module ? READER_ASK("find", module) : (struct list){0};
    reader_require_success();
    if (!answer.count)
        fail("%s finds no file of a module named '%s'", python_interpreter(), module);
    python_add_site(answer.items[0]);
    for (size_t at = 1; at < answer.count; at++)
        add_tree(roots, (struct argument){answer.items[at], module, false});
}

static bool is_wheel(const char *path)
{
    return has_suffix(path, ".whl") && access(format("%s/", path), F_OK) != 0;
}

/* The wheel itself, or those that lie directly in a directory such as dist. */
static struct list wheels_at(const char *path)
{
    struct list wheels = {0}, inside = paths_matching(path, "*.whl");
    if (is_wheel(path))
        list_add(&wheels, path);
    FOR_EACH (const char, entry, inside)
        if (is_wheel(entry))
            list_add(&wheels, entry);
    return wheels;
}

void roots_add(struct roots *roots, struct list paths)
{
    struct list request = {0};
    list_add(&request, "unpack");
    FOR_EACH (const char, path, paths) {
        struct list wheels = wheels_at(path);
        FOR_EACH (const char, wheel, wheels)
            list_add_text_once(&request, wheel);
    }
    if (request.count > 1)
        reader_ask(request);
    FOR_EACH (const char, path, paths) {
        struct list wheels = wheels_at(path);
        FOR_EACH (const char, wheel, wheels)
            add_wheel(roots, wheel);
        if (!is_wheel(path))
            add_tree(roots, (struct argument){
                                *path && access(path, F_OK) != 0 ? locate_command(path) : path,
                                NULL, false});
    }
}
