#include "cli/check/roots.h"

#include "cli/check/contents.h"
#include "cli/support/names.h"

#include <errno.h>
#include <fts.h>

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

static void add_file(struct roots *roots, const struct argument *argument, const FTSENT *entry)
{
    bool is_named = entry->fts_level == FTS_ROOTLEVEL && !argument->module;
    if (!is_named && is_source_file(entry->fts_name))
        return;
    struct elf_file *file = elf_file_at(entry->fts_path);
    if (!file && (is_named || (errno != ENOENT && errno != ELOOP && errno != ENOTDIR)))
        add_error(roots, entry->fts_path, errno);
    if (!file || (file->is_foreign && !is_named))
        return;
    if (file->problem) {
        roots_add_unreadable(roots, file->path, file->problem);
        return;
    }
    const char *path =
        strcmp(entry->fts_path, file->path) ? format("%s", entry->fts_path) : file->path;
    struct root *root = NEW(struct root, path, file, package_for(path, file), argument,
                            roots->arguments.count, is_named);
    list_add(&roots->all, root);
    if (!file->is_program)
        list_add(map_list(&roots->by_name, file_name_of(path)), path);
}

static int compare_entries(const FTSENT **one, const FTSENT **other)
{
    return strcmp((*one)->fts_name, (*other)->fts_name);
}

/* Inside a directory, a link to a file is followed, and a link to a directory is not. */
void roots_add(struct roots *roots, struct argument given)
{
    char *path = format("%s", given.path);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    struct argument *argument = NEW(struct argument, path, given.module);
    list_add(&roots->arguments, argument);
    FTS *tree = fts_open((char *[]){path, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT, compare_entries);
    if (!tree) {
        add_error(roots, path, errno);
        return;
    }
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            add_error(roots, entry->fts_path, entry->fts_errno);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
            add_file(roots, argument, entry);
    fts_close(tree);
}
