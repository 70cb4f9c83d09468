#include "find/choice.h"

#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/mapped_file.h"
#include "find/library.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void (*library_observer)(enum table table, const char *path, enum source source,
                         const char *problem);

/* A file is read before it is opened, so that no constructor of a wrong library runs. */
const char *inspect_file(const char *path, enum table table, bool *is_front)
{
    struct object object;
    const char *problem = object_map_file(&object, path);
    if (problem)
        return problem;
    problem = object_mismatch(&object, table);
    if (is_front)
        *is_front = !problem && table == TABLE_DRIVER && object_is_front(&object);
    object_unmap_file(&object);
    return problem;
}

/* Some link stubs can only be told from a driver by their answer. */
const char *inspect_loaded(const struct link_map *map, enum table table)
{
    struct object object = object_from_link_map(map);
    const ElfW(Sym) *symbol =
        table == TABLE_DRIVER ? object_symbol(&object, function_name(F_cuDriverGetVersion)) : NULL;
    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC)
        return NULL;
    return ((cuDriverGetVersion_type *)(object.base + symbol->st_value))(&(int){0}) ? link_stub
                                                                                    : NULL;
}

const char *reported_path(const struct link_map *map)
{
    static _Atomic(char *) behind_link;
    struct object object = object_from_link_map(map);
    if (!path_is_private_link(map->l_name) || object_table(&object) != TABLE_DRIVER)
        return map->l_name;
    char *target = behind_link ? NULL : calloc(1, PATH_MAX);
    if (target && (readlink(map->l_name, target, PATH_MAX - 1) < 0 || target[0] != '/' ||
                   !atomic_compare_exchange_strong(&behind_link, &(char *){NULL}, target)))
        free(target);
    return behind_link ? behind_link : map->l_name;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat one, two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

/* One CUDASHIM_RUNTIME serves every major, so an entry for another is a fault only in the end. */
static bool may_suit_another_major(enum table table, const char *path, const char *problem)
{
    const char *name = strrchr(path, '/');
    return problem == runtime_of_another_major ||
           (problem == file_missing && table != TABLE_DRIVER && name &&
            strcmp(name + 1, table_soname(table)) == 0);
}

/* Returns false, for a search that goes on. */
static bool pass_over(struct library_choice *choice, const char *path, enum source source,
                      const char *problem)
{
    enum table table = choice->table;
    if (!choice->problem || (problem == file_missing && source != SOURCE_VARIABLE))
        return false;
    const char *from = source_label(table, source);
    if (library_observer)
        library_observer(table, path, source, problem);
    /* A file of the user's, such as runtime 12 copied to the name of 11, says more than a stand-in.
     */
    bool is_own = problem == stand_in_of_the_shim;
    if (!choice->has_one_passed_over || (choice->blames_stand_in && !is_own)) {
        snprintf(choice->problem, MAX_PROBLEM, "no CUDA %s was found (%s: %.340s %.340s)",
                 table_label(table), from, path, problem);
        choice->blames_stand_in = is_own;
    }
    choice->has_one_passed_over = true;
    bool warns = source == SOURCE_VARIABLE && !may_suit_another_major(table, path, problem);
    choice->has_other_major |= source == SOURCE_VARIABLE && !warns;
    log_line(warns ? LOG_WARN : LOG_INFO, "%s: " CLIPPED " %s", from, path, problem);
    return false;
}

static bool take(struct library_choice *choice, struct link_map *map, enum source source)
{
    choice->map = map;
    if (choice->problem && library_observer)
        library_observer(choice->table, reported_path(map), source, NULL);
    if (choice->problem && log_threshold() >= LOG_INFO)
        log_line(LOG_INFO, "the CUDA %s is " CLIPPED " (%s)", table_label(choice->table),
                 reported_path(map), source_label(choice->table, source));
    return true;
}

__attribute__((noinline)) static bool pass_over_unloadable(struct library_choice *choice,
                                                           const char *path, enum source source)
{
    char problem[MAX_PROBLEM];
    const char *error = dlerror();
    snprintf(problem, sizeof problem, "cannot be loaded: " CLIPPED, error ? error : "it is gone");
    return pass_over(choice, path, source, problem);
}

/* A front is opened before its driver, and so is the one that the SONAME gives from then on. */
static bool open_library(struct library_choice *choice, const char *path, const char *front,
                         enum source source)
{
    if (choice->loaded && is_same_file(path, choice->loaded->l_name))
        return take(choice, choice->loaded, source);
    if (choice->loaded && choice->table == TABLE_DRIVER) {
        if (choice->problem)
            log_line(LOG_WARN,
                     "ignoring CUDASHIM_DRIVER: the driver " CLIPPED " is loaded already, and a "
                     "process can use only one; `cudashim run` loads the one that you name",
                     reported_path(choice->loaded));
        return take(choice, choice->loaded, SOURCE_LOADED);
    }
    /* Lazily, as the loader does. But a file that the user named should fail here, with a cause. */
    int mode = source == SOURCE_VARIABLE ? RTLD_NOW
                                         : RTLD_LAZY | (source == SOURCE_LOADED ? RTLD_NOLOAD : 0);
    struct link_map *map = !front || dlopen(front, mode) ? dlopen(path, mode) : NULL;
    if (!map)
        return pass_over_unloadable(choice, path, source);
    struct object object = object_from_link_map(map);
    const char *problem = source == SOURCE_LOADED ? object_mismatch(&object, choice->table) : NULL;
    problem = problem ? problem : inspect_loaded(map, choice->table);
    if (!problem && source == SOURCE_LOADED && object_is_front(&object))
        return false; /* its driver is loaded too */
    if (!problem)
        return take(choice, map, source);
    /* A rejected library would keep its SONAME, and NVIDIA's runtime would then be given it. */
    dlclose(map);
    return pass_over(choice, path, source, problem);
}

static bool open_behind_front(struct library_choice *choice, const char *front, enum source source)
{
    size_t length = strrchr(front, '/') + 1 - front;
    char *link = malloc(length + sizeof FRONT_DRIVER_LINK);
    if (!link)
        return pass_over(choice, front, source, "cannot be read: out of memory");
    memcpy(mempcpy(link, front, length), FRONT_DRIVER_LINK, sizeof FRONT_DRIVER_LINK);
    const char *problem = inspect_file(link, TABLE_DRIVER, NULL);
    bool is_taken = problem ? pass_over(choice, link, source, problem)
                            : open_library(choice, link, front, source);
    free(link);
    return is_taken;
}

static bool try_candidate(const char *path, enum source source, void *context)
{
    struct library_choice *choice = context;
    /* Reading the file again would only take time and stack. */
    if (choice->loaded && strchr(path, '/') && is_same_file(path, choice->loaded->l_name))
        return take(choice, choice->loaded, source);
    bool is_front = false;
    const char *problem =
        source == SOURCE_LOADED ? NULL : inspect_file(path, choice->table, &is_front);
    if (!problem && source == SOURCE_VARIABLE && !strchr(path, '/'))
        problem = "is a bare name; a file in the working directory is written with ./";
    if (problem)
        return pass_over(choice, path, source, problem);
    return is_front ? open_behind_front(choice, path, source)
                    : open_library(choice, path, NULL, source);
}

static bool warn_of_other_major(const char *path, enum source source, void *context)
{
    enum table table = *(enum table *)context;
    const char *problem = inspect_file(path, table, NULL);
    if (may_suit_another_major(table, path, problem))
        log_line(LOG_WARN, "%s: " CLIPPED " %s, and the CUDA %s is needed",
                 source_label(table, source), path, problem, table_label(table));
    return false;
}

static void report_failure(struct library_choice *choice, enum search_result result)
{
    enum table table = choice->table;
    if (result == SEARCH_TOO_LONG)
        snprintf(choice->problem, MAX_PROBLEM, "%s is longer than %d bytes",
                 config_path_variable(table), MAX_PATH_VARIABLE);
    else if (result == SEARCH_NO_MEMORY)
        snprintf(choice->problem, MAX_PROBLEM, "the search for the CUDA %s ran out of memory",
                 table_label(table));
    else if (!choice->has_one_passed_over)
        snprintf(choice->problem, MAX_PROBLEM, "no CUDA %s was found (there is no %s)",
                 table_label(table), table_soname(table));

    if (choice->has_other_major && log_threshold() < LOG_INFO)
        search_each(table, warn_of_other_major, &table);
    log_line(result == SEARCH_EXHAUSTED ? LOG_INFO : LOG_WARN, "%s", choice->problem);
}

struct link_map *choose_library(struct library_choice *choice)
{
    if (choice->loaded && !config_paths(choice->table)) {
        take(choice, choice->loaded, SOURCE_LOADED);
        return choice->map;
    }
    enum search_result result = search_each(choice->table, try_candidate, choice);
    if (!choice->map && choice->problem)
        report_failure(choice, result);
    return choice->map;
}
