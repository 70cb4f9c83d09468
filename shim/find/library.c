#include "find/library.h"

#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/mapped_file.h"
#include "find/fork_gate.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PROBLEM = 1024 };

/* No lock may be held across dlopen, so threads race to the same answer and the first stores it.
 * The first thread to start is the one that prints and words the problem. */
static struct library {
    _Atomic(struct link_map *) map;
    atomic_bool has_reporter, has_problem;
    char problem[MAX_PROBLEM];
} libraries[LIBRARY_COUNT];

static struct link_map none_found;

void (*library_observer)(enum table table, const char *path, enum source source,
                         const char *problem);

struct attempt {
    enum table table;
    bool reports;
    bool had_one_to_pass_over;
    bool passed_over_in_silence;
    struct link_map *map; /* glibc's handles are link maps */
    char problem[MAX_PROBLEM];
};

static entry symbol_in(const struct link_map *map, enum function function)
{
    struct object object = object_from_link_map(map);
    const ElfW(Sym) *symbol = object_symbol(&object, function_name(function));
    if (symbol && ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        return (entry)dlsym((void *)map, function_name(function));
    return symbol ? (entry)(object.base + symbol->st_value) : NULL;
}

/* A file is read before it is opened, so that no constructor of a wrong library runs. */
static const char *inspect_file(const char *path, enum table table)
{
    struct object object;
    const char *problem = object_map_file(&object, path);
    if (problem)
        return problem;
    problem = object_mismatch(&object, table);
    object_unmap_file(&object);
    return problem;
}

static const char *inspect_opened(const struct link_map *map, enum table table)
{
    struct object object = object_from_link_map(map);
    const char *problem = object_mismatch(&object, table);
    if (problem || table != TABLE_DRIVER)
        return problem;
    cuDriverGetVersion_type *get_version =
        (cuDriverGetVersion_type *)symbol_in(map, F_cuDriverGetVersion);
    return get_version && get_version(&(int){0}) != 0 ? link_stub : NULL;
}

/* Sets attempt->map, or returns the problem, which may be written in `detail`. */
static const char *open_candidate(struct attempt *attempt, const char *path, enum source source,
                                  char detail[MAX_PROBLEM])
{
    const char *problem = source == SOURCE_LOADED ? NULL : inspect_file(path, attempt->table);
    if (problem)
        return problem;
    if (source == SOURCE_VARIABLE && !strchr(path, '/'))
        return "is a bare name; a file in the working directory is written with ./";
    void *handle = dlopen(path, source == SOURCE_LOADED ? RTLD_LAZY | RTLD_NOLOAD : RTLD_NOW);
    if (!handle) {
        const char *error = dlerror();
        snprintf(detail, MAX_PROBLEM, "cannot be loaded: " CLIPPED, error ? error : "it is gone");
        return detail;
    }
    /* A rejected library would keep its SONAME, and NVIDIA's runtime would then be given it. */
    problem = inspect_opened(handle, attempt->table);
    if (problem)
        dlclose(handle);
    else
        attempt->map = handle;
    return problem;
}

/* One CUDASHIM_RUNTIME serves every major, so an entry for another one is a fault only in the end.
 */
static bool may_suit_another_major(enum table table, const char *path, const char *problem)
{
    const char *name = strrchr(path, '/');
    return problem == runtime_of_another_major ||
           (problem == file_missing && table != TABLE_DRIVER && name &&
            strcmp(name + 1, table_soname(table)) == 0);
}

static void report_candidate(struct attempt *attempt, const char *path, enum source source,
                             const char *problem)
{
    enum table table = attempt->table;
    const char *from = source_label(table, source);
    if (library_observer)
        library_observer(table, path, source, problem);
    if (!problem) {
        log_line(LOG_INFO, "the CUDA %s is " CLIPPED " (%s)", table_label(table), path, from);
        return;
    }
    if (!attempt->had_one_to_pass_over)
        snprintf(attempt->problem, MAX_PROBLEM, "no CUDA %s was found (%s: %.400s %.400s)",
                 table_label(table), from, path, problem);
    attempt->had_one_to_pass_over = true;
    bool warns = source == SOURCE_VARIABLE && !may_suit_another_major(table, path, problem);
    attempt->passed_over_in_silence |= source == SOURCE_VARIABLE && !warns;
    log_line(warns ? LOG_WARN : LOG_INFO, "%s: " CLIPPED " %s", from, path, problem);
}

static bool try_candidate(const char *path, enum source source, void *context)
{
    struct attempt *attempt = context;
    char detail[MAX_PROBLEM];
    const char *problem = open_candidate(attempt, path, source, detail);
    if (attempt->reports && (problem != file_missing || source == SOURCE_VARIABLE))
        report_candidate(attempt, path, source, problem);
    return !problem;
}

static bool warn_of_other_major(const char *path, enum source source, void *context)
{
    enum table table = *(enum table *)context;
    const char *problem = inspect_file(path, table);
    if (may_suit_another_major(table, path, problem))
        log_line(LOG_WARN, "%s: " CLIPPED " %s, and the CUDA %s is needed",
                 source_label(table, source), path, problem, table_label(table));
    return false;
}

static void report_failure(struct attempt *attempt, enum search_result result)
{
    enum table table = attempt->table;
    if (result == SEARCH_TOO_LONG)
        snprintf(attempt->problem, MAX_PROBLEM, "%s is longer than %d bytes",
                 config_path_variable(table), MAX_PATH_VARIABLE);
    else if (result == SEARCH_NO_MEMORY)
        snprintf(attempt->problem, MAX_PROBLEM, "the search for the CUDA %s ran out of memory",
                 table_label(table));
    else if (!attempt->had_one_to_pass_over)
        snprintf(attempt->problem, MAX_PROBLEM, "no CUDA %s was found (there is no %s)",
                 table_label(table), table_soname(table));

    if (attempt->passed_over_in_silence && log_threshold() < LOG_INFO)
        search_each(table, warn_of_other_major, &table);
    log_line(result == SEARCH_EXHAUSTED ? LOG_INFO : LOG_WARN, "%s", attempt->problem);
    memcpy(libraries[table].problem, attempt->problem, MAX_PROBLEM);
    libraries[table].has_problem = true;
}

static void choose(enum table table)
{
    struct library *library = &libraries[table];
    struct attempt attempt = {.table = table};
    attempt.reports = !atomic_exchange(&library->has_reporter, true);
    enum search_result result = search_each(table, try_candidate, &attempt);
    if (!attempt.map && attempt.reports)
        report_failure(&attempt, result);
    atomic_compare_exchange_strong(&library->map, &(struct link_map *){NULL},
                                   attempt.map ? attempt.map : &none_found);
}

static struct link_map *library_map(enum table table)
{
    if (table == TABLE_NONE)
        return NULL;
    if (!libraries[table].map) {
        int saved_errno = errno;
        fork_gate_enter();
        choose(table);
        fork_gate_leave();
        errno = saved_errno;
    }
    return libraries[table].map == &none_found ? NULL : libraries[table].map;
}

const char *library_path(enum table table)
{
    struct link_map *map = library_map(table);
    return map ? map->l_name : NULL;
}

const char *library_problem(enum table table)
{
    if (library_map(table))
        return NULL;
    if (table == TABLE_NONE)
        return "no CUDA runtime is loaded, and the caller names no major version";
    return libraries[table].has_problem ? libraries[table].problem : "none was found";
}

entry library_symbol(enum table table, enum function function)
{
    struct link_map *map = library_map(table);
    return map ? symbol_in(map, function) : NULL;
}

int library_version(enum table table)
{
    struct link_map *map = library_map(table);
    if (!map)
        return 0;
    enum function query = table == TABLE_DRIVER ? F_cuDriverGetVersion : F_cudaRuntimeGetVersion;
    cuDriverGetVersion_type *get_version = (cuDriverGetVersion_type *)symbol_in(map, query);
    int version = 0;
    /* On 11.x the runtime's query initialises CUDA. */
    if (table != TABLE_11 && get_version && get_version(&version) == 0 && version)
        return version;
    struct object object = object_from_link_map(map);
    return object_release_by_exports(&object, table);
}

void library_make_global(enum table table)
{
    static atomic_bool is_global[TABLE_COUNT];
    const char *path = library_path(table);
    if (!path || is_global[table])
        return;
    fork_gate_enter();
    dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    fork_gate_leave();
    is_global[table] = true;
}

static bool is_usable(const char *path, enum source source, void *table)
{
    (void)source;
    return !inspect_file(path, *(enum table *)table);
}

/* The newest major that CUDASHIM_RUNTIME provides. */
static enum table table_from_variable(void)
{
    for (enum table table = LIBRARY_COUNT - 1; table > TABLE_DRIVER && config_paths(table); table--)
        if (search_each(table, is_usable, &table) == SEARCH_STOPPED)
            return table;
    return TABLE_NONE;
}

/* Never a guess: a function's arguments can differ between majors. */
enum table library_followed_table(void)
{
    static _Atomic(enum table) followed = TABLE_NONE;
    if (followed == TABLE_NONE) {
        int saved_errno = errno;
        enum table table = loaded_runtime_table();
        atomic_compare_exchange_strong(&followed, &(enum table){TABLE_NONE},
                                       table == TABLE_NONE ? table_from_variable() : table);
        errno = saved_errno;
    }
    return followed;
}
