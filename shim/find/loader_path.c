/* Where the loader would look. It is asked with dlinfo, so inherited RPATHs, $ORIGIN, $LIB and the
 * rest need no model. dlopen(soname) cannot serve: it searches for the shim and not for its user,
 * runs whatever it finds, and gives a stand-in once one has taken the name. */
#include "find/loader_path.h"

#include "base/machine.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "find/hwcaps.h"
#include "find/loaded.h"
#include "find/places.h"
#include "image/identify.h"
#include "image/loader_cache.h"

#include <stdlib.h>

/* Whose path is searched, best first. Without the shim, the first object that needs a library
 * decides. If none needs the driver, the runtime opens it: on its own RUNPATH, or failing that with
 * the RPATHs that it inherits. A runtime that the shim opened has inherited no RPATH, so the search
 * uses the RPATHs of the object that links the shim, which would otherwise have linked the runtime.
 */
enum rank {
    RANK_NEEDS_IT,
    RANK_RUNTIME_WITH_RUNPATH,
    RANK_INHERITED,
    RANK_RUNTIME,
    RANK_ANY_USER,
    RANK_COUNT
};

struct path_query {
    enum table table;
    enum rank rank;
    unsigned to_skip;
    bool has_runpath;
    Dl_serinfo *directories;
};

static bool has_runpath(const struct link_map *map)
{
    struct object object = object_from_link_map(map);
    return object_string(&object, DT_RUNPATH);
}

/* The object that the loader loaded this one for: the first that needs it. */
static struct link_map *parent_of(const struct link_map *child)
{
    struct object library = object_from_link_map(child);
    struct link_map *parent = NULL;
    for (struct link_map *map = child->l_prev; map; map = map->l_prev) {
        struct object object = object_from_link_map(map);
        /* This leaves out the vDSO, whose strings may not be where they seem. */
        if (map->l_ld && object_tag_value(&object, DT_NEEDED) &&
            object_needs_object(&object, &library))
            parent = map;
    }
    return parent;
}

/* Whom to ask for this object at this rank, or NULL. */
static struct link_map *asker_for(const struct loaded_object *loaded, enum table table,
                                  enum rank rank)
{
    const struct object *object = &loaded->object;
    struct link_map *map = loaded->map;
    if (rank == RANK_NEEDS_IT)
        return object_needed_tables(object) & 1U << table ||
                       (loaded->is_self && !object_is_shim(object))
                   ? map
                   : NULL;
    if (rank == RANK_ANY_USER)
        return loaded->is_program || object_needed_tables(object) & NEEDS_SHIM ? map : NULL;
    if (table != TABLE_DRIVER)
        return NULL;
    if (rank == RANK_INHERITED) {
        if (!(object_needed_tables(object) & NEEDS_SHIM))
            return NULL;
        /* An object with a RUNPATH uses no RPATH, but still hands those from above down. */
        while (map && has_runpath(map))
            map = parent_of(map);
        return map;
    }
    enum table own = object_table(object);
    bool is_runtime = own != TABLE_NONE && own != TABLE_DRIVER && !object_is_stand_in(object);
    return is_runtime && has_runpath(map) == (rank == RANK_RUNTIME_WITH_RUNPATH) ? map : NULL;
}

Dl_serinfo *loader_directories(void *handle)
{
    Dl_serinfo size, *directories = NULL;
    if (dlinfo(handle, RTLD_DI_SERINFOSIZE, &size) == 0 &&
        (directories = malloc(sizeof size + size.dls_size))) {
        *directories = size;
        dlinfo(handle, RTLD_DI_SERINFO, directories);
    }
    return directories;
}

static bool ask_loader(const struct loaded_object *loaded, void *context)
{
    struct path_query *query = context;
    struct link_map *asker = asker_for(loaded, query->table, query->rank);
    if (!asker || query->to_skip--)
        return false;
    query->has_runpath = has_runpath(asker);
    query->directories = loader_directories(asker);
    return true;
}

unsigned first_system_directory(const Dl_serinfo *directories)
{
    static const char last_first[][32] = {"/usr/lib",
                                          "/lib",
                                          "/usr/lib64",
                                          "/lib64",
                                          ("/usr/lib/" ARCH_TRIPLET),
                                          ("/lib/" ARCH_TRIPLET)};
    unsigned count = directories->dls_cnt;
    const Dl_serpath *paths = directories->dls_serpath;
    for (size_t at = 0; count && at < sizeof last_first / sizeof *last_first; at++)
        count -= strcmp(paths[count - 1].dls_name, last_first[at]) == 0;
    return count;
}

/* The loader does not say where a directory came from. This is for messages. */
static enum source source_of(const char *directory, bool is_runpath)
{
    const char *list = secure_getenv("LD_LIBRARY_PATH");
    if (list && *list && (!strcmp(directory, ".") || strchr(list, '$') || strstr(list, directory)))
        return SOURCE_LIBRARY_PATH;
    return is_runpath ? SOURCE_RUNPATH : SOURCE_RPATH;
}

/* The cache lists a file under glibc-hwcaps whether or not it suits this processor. */
static void offer_cached(const char *path, void *context)
{
    struct search *search = context;
    if (search->result != SEARCH_EXHAUSTED)
        return;
    const char *hwcaps = strstr(path, "/glibc-hwcaps/");
    char *directory = hwcaps ? strndup(path, hwcaps - path) : NULL;
    if (directory)
        hwcaps_each(directory, search->soname, search_offer, search);
    else
        search_offer(path, search);
    free(directory);
}

static bool search_cache(struct search *search)
{
    struct mapped_file cache;
    if (file_map(&cache, "/etc/ld.so.cache"))
        return false;
    search->source = SOURCE_CACHE;
    loader_cache_each(cache.bytes, cache.size, search->soname, offer_cached, search);
    file_unmap(cache);
    return search->result != SEARCH_EXHAUSTED;
}

/* The cache and the system's directories are the same for all, so only the first goes there. */
static bool search_directories(struct search *search, const struct path_query *query, bool is_first)
{
    const Dl_serpath *directories = query->directories->dls_serpath;
    unsigned count = query->directories->dls_cnt;
    unsigned system = first_system_directory(query->directories);
    for (unsigned at = 0; at < system; at++) {
        search->source = source_of(directories[at].dls_name, query->has_runpath);
        if (hwcaps_each(directories[at].dls_name, search->soname, search_offer, search))
            return true;
    }
    if (is_first && search_cache(search))
        return true;
    search->source = SOURCE_SYSTEM;
    for (unsigned at = system; is_first && at < count; at++)
        if (hwcaps_each(directories[at].dls_name, search->soname, search_offer, search))
            return true;
    return false;
}

bool search_loader_path(struct search *search)
{
    bool is_first = true;
    for (enum rank rank = RANK_NEEDS_IT; rank < RANK_COUNT; rank++)
        for (unsigned index = 0;; index++) {
            struct path_query query = {.table = search->table, .rank = rank, .to_skip = index};
            if (!loaded_each(ask_loader, &query))
                break;
            bool has_ended = query.directories ? search_directories(search, &query, is_first)
                                               : search_give_up(search);
            free(query.directories);
            if (has_ended)
                return true;
            is_first = false;
        }
    return false;
}
