/* Where the loader would look. It is asked with dlinfo, so inherited RPATHs, $ORIGIN, $LIB and the
 * rest need no model. dlopen(soname) cannot serve: it searches for the shim and not for its user,
 * runs whatever it finds, and gives a stand-in once one has taken the name. */
#include "base/machine.h"
#include "base/mapped_file.h"
#include "base/text.h"
#include "find/hwcaps.h"
#include "find/loaded.h"
#include "find/places.h"
#include "image/identify.h"
#include "image/loader_cache.h"

#include <dlfcn.h>
#include <stdlib.h>

/* Whose path is searched, best first. Without the shim, the first object that needs a library
 * decides. If none needs the driver, the runtime opens it: on its own RUNPATH, or failing that with
 * the RPATHs that it inherits. One that the shim opened inherits none, so the linked shim's user,
 * or the shim, which took its place, is asked. */
enum rank {
    RANK_NEEDS_IT,
    RANK_RUNTIME_WITH_RUNPATH,
    RANK_IN_RUNTIMES_PLACE,
    RANK_RUNTIME,
    RANK_ANY_USER,
    RANK_NONE
};

struct question {
    const struct search *search;
    enum rank rank;
    unsigned to_skip;
    bool shim_is_linked, has_runpath;
    Dl_serinfo *directories;
};

static enum rank rank_of(const struct loaded_object *loaded, struct question *question)
{
    const struct object *object = &loaded->object;
    enum table table = question->search->table;
    unsigned needs = object_needed_tables(object);
    question->shim_is_linked |= needs & NEEDS_SHIM;
    if (needs & 1U << table || (loaded->is_self && !object_is_shim(object)))
        return RANK_NEEDS_IT;
    if (table == TABLE_DRIVER && question->rank != RANK_NEEDS_IT) {
        bool has_runpath = object_string(object, DT_RUNPATH);
        enum table own = object_is_stand_in(object) ? TABLE_NONE : object_table(object);
        if (own != TABLE_NONE && own != TABLE_DRIVER)
            return has_runpath ? RANK_RUNTIME_WITH_RUNPATH : RANK_RUNTIME;
        if (!has_runpath && (needs & NEEDS_SHIM || (loaded->is_self && question->shim_is_linked)))
            return RANK_IN_RUNTIMES_PLACE;
    }
    return loaded->is_program || needs & NEEDS_SHIM ? RANK_ANY_USER : RANK_NONE;
}

static bool ask_loader(const struct loaded_object *loaded, void *context)
{
    struct question *question = context;
    Dl_serinfo size;
    if (rank_of(loaded, question) != question->rank || question->to_skip-- ||
        dlinfo(loaded->map, RTLD_DI_SERINFOSIZE, &size) != 0)
        return false;
    question->has_runpath = object_string(&loaded->object, DT_RUNPATH);
    question->directories = malloc(sizeof size + size.dls_size);
    if (question->directories) {
        *question->directories = size;
        dlinfo(loaded->map, RTLD_DI_SERINFO, question->directories);
    }
    return true;
}

/* The loader reads its cache before the system's directories, but does not say which those are. */
static unsigned first_system_directory(const Dl_serpath *directories, unsigned count)
{
    static const char last_first[][32] = {"/usr/lib",
                                          "/lib",
                                          "/usr/lib64",
                                          "/lib64",
                                          ("/usr/lib/" ARCH_TRIPLET),
                                          ("/lib/" ARCH_TRIPLET)};
    for (size_t at = 0; count && at < sizeof last_first / sizeof *last_first; at++)
        count -= strcmp(directories[count - 1].dls_name, last_first[at]) == 0;
    return count;
}

/* Nor does it say where a directory came from. This is for messages. */
static enum source source_of(const char *directory, bool has_runpath)
{
    const char *list = secure_getenv("LD_LIBRARY_PATH");
    if (list && *list && (!strcmp(directory, ".") || strchr(list, '$') || strstr(list, directory)))
        return SOURCE_LIBRARY_PATH;
    return has_runpath ? SOURCE_RUNPATH : SOURCE_RPATH;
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
static bool search_directories(struct search *search, const struct question *question,
                               bool is_first)
{
    const Dl_serpath *directories = question->directories->dls_serpath;
    unsigned count = question->directories->dls_cnt;
    unsigned system = first_system_directory(directories, count);
    for (unsigned at = 0; at < system; at++) {
        search->source = source_of(directories[at].dls_name, question->has_runpath);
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
    for (enum rank rank = RANK_NEEDS_IT; rank < RANK_NONE; rank++)
        for (unsigned index = 0;; index++) {
            struct question question = {.search = search, .rank = rank, .to_skip = index};
            if (!loaded_each(ask_loader, &question))
                break;
            bool has_ended = question.directories ? search_directories(search, &question, is_first)
                                                  : search_give_up(search);
            free(question.directories);
            if (has_ended)
                return true;
            is_first = false;
        }
    return false;
}
