#include "find/search.h"

#include "base/config.h"
#include "base/text.h"
#include "find/loaded.h"
#include "find/places.h"
#include "image/identify.h"

#include <search.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

const char *source_label(enum table table, enum source source)
{
    static const char labels[SOURCE_COUNT][20] = {
        [SOURCE_LOADED] = "already loaded",
        [SOURCE_RPATH] = "RPATH",
        [SOURCE_LIBRARY_PATH] = "LD_LIBRARY_PATH",
        [SOURCE_RUNPATH] = "RUNPATH",
        [SOURCE_CACHE] = "loader cache",
        [SOURCE_SYSTEM] = "system directory",
        [SOURCE_HOME] = "usual home",
    };
    return source == SOURCE_VARIABLE ? config_path_variable(table) : labels[source];
}

/* A directory stands for the file in it or in a folder below: people name a toolkit or a conda
 * prefix too. */
static bool search_variable_entry(struct search *search, struct text entry)
{
    static const char subdirectories[][16] = {"/",     "/cuda-compat/", "/lib64/",
                                              "/lib/", "/bin/",         "/"};
    char *path = malloc(entry.length + sizeof *subdirectories + strlen(search->soname));
    if (!path)
        return search_give_up(search);
    char *end = mempcpy(path, entry.start, entry.length);
    *end = '\0';
    struct stat status;
    bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    for (size_t at = 0; is_directory && at < 6 && (!at || lstat(path, &status) != 0); at++)
        stpcpy(stpcpy(end, subdirectories[at]), search->soname);
    bool has_ended = search_offer(path, search);
    free(path);
    return has_ended;
}

static void search_variable(struct search *search, const char *paths)
{
    search->source = SOURCE_VARIABLE;
    for (struct text entry; text_next(&paths, ":\n", &entry);) {
        entry = text_trim(entry);
        while (entry.length > 1 && entry.start[entry.length - 1] == '/')
            entry.length--;
        if (entry.length && search_variable_entry(search, entry))
            return;
    }
}

/* auditwheel makes libzstd-1a2b3c4d.so.1.5.7 of libzstd.so.1. */
static bool is_copy_of(const char *name, const char *soname)
{
    size_t stem = strcspn(soname, ".");
    if (!name || strncmp(name, soname, stem) != 0 || !name[stem] || !strchr(".-", name[stem]))
        return false;
    const char *version = name + stem + strcspn(name + stem, ".");
    size_t length = strlen(soname + stem);
    return strncmp(version, soname + stem, length) == 0 && strchr(".", version[length]);
}

struct loaded_search {
    struct search *search;
    unsigned to_skip;
    char *path;
};

static bool copy_loaded_path(const struct loaded_object *loaded, void *context)
{
    struct loaded_search *found = context;
    const struct search *search = found->search;
    bool matches = search->table == TABLE_NONE
                       ? is_copy_of(object_string(&loaded->object, DT_SONAME), search->soname)
                       : object_table(&loaded->object) == search->table;
    if (!matches || loaded->is_program || found->to_skip--)
        return false;
    found->path = strdup(loaded->object.path);
    return true;
}

/* One walk for each: the visitor may use the loader, so it cannot run inside a walk. */
static bool search_loaded(struct search *search)
{
    search->source = SOURCE_LOADED;
    for (unsigned index = 0;; index++) {
        struct loaded_search found = {search, index, NULL};
        if (!loaded_each(copy_loaded_path, &found))
            return false;
        bool has_ended = found.path ? search_offer(found.path, search) : search_give_up(search);
        free(found.path);
        if (has_ended)
            return true;
    }
}

static enum search_result run_search(struct search search, const char *variable)
{
    if (variable && strnlen(variable, MAX_PATH_VARIABLE + 1) > MAX_PATH_VARIABLE)
        return SEARCH_TOO_LONG;
    search.result = SEARCH_EXHAUSTED;
    if (variable)
        search_variable(&search, variable);
    else if (search.is_for_program)
        search_program_homes(&search);
    else if (!search_loaded(&search) && !search_loader_path(&search))
        search_homes(&search);
    tdestroy(search.offered, free);
    return search.result;
}

enum search_result search_each(enum table table, search_visitor *visit, void *context)
{
    struct search search = {
        .table = table, .soname = table_soname(table), .visit = visit, .context = context};
    return run_search(search, config_paths(table));
}

enum search_result search_listed(const char *paths, const char *soname, search_visitor *visit,
                                 void *context)
{
    struct search search = {
        .table = TABLE_NONE, .soname = soname, .visit = visit, .context = context};
    return run_search(search, paths);
}

enum search_result search_soname(const char *soname, search_visitor *visit, void *context)
{
    return search_listed(NULL, soname, visit, context);
}

enum search_result search_program(const char *paths, const char *name, search_visitor *visit,
                                  void *context)
{
    struct search search = {
        .soname = name, .is_for_program = true, .visit = visit, .context = context};
    return getauxval(AT_SECURE) ? SEARCH_EXHAUSTED : run_search(search, paths);
}

enum search_result search_store(const char *pattern, search_visitor *visit, void *context)
{
    struct search search = {.soname = pattern,
                            .visit = visit,
                            .context = context,
                            .source = SOURCE_HOME,
                            .result = SEARCH_EXHAUSTED};
    search_stores(&search, "");
    tdestroy(search.offered, free);
    return search.result;
}
