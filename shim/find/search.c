#include "find/search.h"

#include "base/config.h"
#include "base/text.h"
#include "find/loaded.h"
#include "find/search_path.h"
#include "image/identify.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

struct listing {
    enum table table;
    enum source source;
    FILE *out;
};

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

/* A directory stands for the library in it, or in its lib64 or lib: people name a toolkit's root.
 */
static void list_variable_entry(const struct listing *listing, struct text entry)
{
    char path[PATH_MAX];
    struct stat status;
    int length = snprintf(path, sizeof path, "%.*s", (int)entry.length, entry.start);
    if (length >= PATH_MAX || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        path_add(listing->out, "%.*s", (int)entry.length, entry.start);
        return;
    }
    static const char subdirectories[][8] = {"/lib64/", "/lib/", "/"};
    const char *soname = table_soname(listing->table);
    snprintf(path + length, sizeof path - length, "/%s", soname);
    for (size_t next = 0; next < 3 && lstat(path, &status) != 0; next++)
        snprintf(path + length, sizeof path - length, "%s%s", subdirectories[next], soname);
    path_add(listing->out, "%s", path);
}

static void list_variable(const struct listing *listing)
{
    const char *paths = config_paths(listing->table);
    for (struct text entry; text_next(&paths, ":\n", &entry);) {
        entry = text_trim(entry);
        while (entry.length > 1 && entry.start[entry.length - 1] == '/')
            entry.length--;
        if (entry.length)
            list_variable_entry(listing, entry);
    }
}

static bool list_loaded(const struct loaded_object *loaded, void *context)
{
    const struct listing *listing = context;
    if (!loaded->is_program && object_table(&loaded->object) == listing->table)
        path_add(listing->out, "%s", loaded->object.path);
    return false;
}

/* The program, an embedding module, and whatever needs the shim or the real library. */
static bool would_search(const struct loaded_object *loaded, enum table table)
{
    const struct object *object = &loaded->object;
    return loaded->is_program || (loaded->is_self && !object_is_shim(object)) ||
           (object_needs_library(object, SHIM_SONAME) && !object_is_stand_in(object)) ||
           object_needs_library(object, table_soname(table));
}

static bool list_run_path(const struct loaded_object *loaded, void *context)
{
    const struct listing *listing = context;
    if (!would_search(loaded, listing->table))
        return false;
    const char *list = object_string(&loaded->object, DT_RUNPATH);
    if (listing->source == SOURCE_RPATH)
        list = list ? NULL : object_string(&loaded->object, DT_RPATH);
    char origin[PATH_MAX];
    /* Whoever starts a set-uid program can choose its $ORIGIN with a hard link. */
    bool has_origin = list && !getauxval(AT_SECURE) && loaded_origin(loaded, origin);
    path_add_directories(listing->out, list, has_origin ? origin : NULL,
                         table_soname(listing->table));
    return false;
}

/* Beside the shim, also as seen from its command, and where NVIDIA's wheels lie when the shim is in
 * a wheel too. */
static bool list_beside_shim(const struct loaded_object *loaded, void *context)
{
    const struct listing *listing = context;
    const char *soname = table_soname(listing->table);
    char origin[PATH_MAX];
    if (loaded->is_self && !getauxval(AT_SECURE) && loaded_origin(loaded, origin)) {
        path_add(listing->out, "%s/%s", origin, soname);
        path_add(listing->out, "%s/../lib/%s", origin, soname);
        path_add(listing->out, "%s/../../nvidia/cuda_runtime/lib/%s", origin, soname);
        path_add(listing->out, "%s/../../nvidia/cu%d/lib/%s", origin, table_major(listing->table),
                 soname);
    }
    return loaded->is_self;
}

static void list_toolkit(const struct listing *listing, const char *root)
{
    if (!root || root[0] != '/')
        return;
    path_add(listing->out, "%s/lib64/%s", root, table_soname(listing->table));
    path_add(listing->out, "%s/lib/%s", root, table_soname(listing->table));
}

/* Never a compat directory: a driver there that does not match the kernel's gives 803 or 804. */
static void list_homes(struct listing *listing)
{
    if (listing->table == TABLE_DRIVER) {
        path_add_directories(listing->out,
                             "/usr/lib/wsl/lib:/usr/local/nvidia/lib64:/run/opengl-driver/lib",
                             NULL, table_soname(TABLE_DRIVER));
        return;
    }
    loaded_each(list_beside_shim, listing);
    list_toolkit(listing, secure_getenv("CONDA_PREFIX"));
    list_toolkit(listing, secure_getenv("CUDA_PATH"));
    list_toolkit(listing, secure_getenv("CUDA_HOME"));
    list_toolkit(listing, "/usr/local/cuda");
    glob_t toolkits;
    if (glob("/usr/local/cuda?*", 0, NULL, &toolkits) != 0)
        return;
    for (size_t newest = toolkits.gl_pathc; newest--;)
        list_toolkit(listing, toolkits.gl_pathv[newest]);
    globfree(&toolkits);
}

static void list_source(struct listing *listing)
{
    const char *soname = table_soname(listing->table);
    switch (listing->source) {
    case SOURCE_VARIABLE:
        list_variable(listing);
        break;
    case SOURCE_LOADED:
        loaded_each(list_loaded, listing);
        break;
    case SOURCE_RPATH:
    case SOURCE_RUNPATH:
        loaded_each(list_run_path, listing);
        break;
    case SOURCE_LIBRARY_PATH:
        path_add_directories(listing->out, secure_getenv("LD_LIBRARY_PATH"), NULL, soname);
        break;
    case SOURCE_CACHE:
        path_add_cached(listing->out, soname);
        break;
    case SOURCE_SYSTEM:
        path_add_system(listing->out, soname);
        break;
    default:
        list_homes(listing);
    }
}

enum search_result search_each(enum table table,
                               bool (*visit)(const char *path, enum source source, void *context),
                               void *context)
{
    const char *variable = config_paths(table);
    if (variable && strnlen(variable, MAX_PATH_VARIABLE + 1) > MAX_PATH_VARIABLE)
        return SEARCH_TOO_LONG;

    /* Each source is listed whole before any path is visited: listing may hold the loader's lock.
     */
    enum search_result result = SEARCH_EXHAUSTED;
    enum source end = variable ? SOURCE_LOADED : SOURCE_COUNT;
    for (enum source source = SOURCE_VARIABLE; source < end && result == SEARCH_EXHAUSTED;
         source++) {
        char *paths = NULL;
        size_t size = 0;
        struct listing listing = {table, source, open_memstream(&paths, &size)};
        if (!listing.out)
            return SEARCH_NO_MEMORY;
        list_source(&listing);
        bool lost_some = ferror(listing.out);
        if (fclose(listing.out) != 0 || lost_some || !paths)
            result = SEARCH_NO_MEMORY;
        for (size_t at = 0; at < size && result == SEARCH_EXHAUSTED; at += strlen(paths + at) + 1)
            if (visit(paths + at, source, context))
                result = SEARCH_STOPPED;
        free(paths);
    }
    return result;
}
