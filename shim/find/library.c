#include "find/library.h"

#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/thread.h"
#include "find/choice.h"
#include "find/fork_gate.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No lock may be held across dlopen, so threads race to the same answer and the first stores it.
 * The first thread to start is the one that prints and words the problem. */
static struct library {
    _Atomic(struct link_map *) map; /* set once it is pinned; see library.h */
    atomic_int searches;
    _Atomic(pid_t) pinning_process; /* whose thread is pinning it, which a fork does not copy */
    char *path_to_pin;
    atomic_bool has_reporter, has_problem, is_global;
    char problem[MAX_PROBLEM];
} libraries[LIBRARY_COUNT];

static struct link_map none_found;

static struct link_map *pin(struct library *library, struct link_map *map)
{
    atomic_compare_exchange_strong(&library->map, &(struct link_map *){NULL}, map);
    return library->map;
}

static void *pin_when_loader_is_free(void *context)
{
    struct library *library = context;
    struct gate_pass pass = fork_gate_enter();
    struct link_map *map = dlopen(library->path_to_pin, RTLD_LAZY | RTLD_NOLOAD);
    fork_gate_leave(pass);
    if (map)
        pin(library, map);
    library->pinning_process = 0;
    return NULL;
}

/* A detached thread waits for the loader's lock, so that the caller need not. */
__attribute__((noinline)) static void pin_in_background(struct library *library, const char *path)
{
    if (atomic_exchange(&library->pinning_process, getpid()) == getpid())
        return;
    free(library->path_to_pin);
    library->path_to_pin = strdup(path);
    pthread_t thread;
    if (library->path_to_pin && thread_start(&thread, pin_when_loader_is_free, library))
        pthread_detach(thread);
    else
        library->pinning_process = 0;
}

/* Such a stack may have no room for dlopen, so a later call pins the library. */
static bool is_on_signal_stack(void)
{
    stack_t stack;
    return sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_ONSTACK;
}

/* Waiting is the only way to be sure of a library that another thread may be opening. With one
 * thread, nobody else can have the loader, and a background thread would outlive a plugin that
 * embeds the shim. */
static bool should_wait(const struct library *library, const struct loaded_library *loaded)
{
    return loaded->may_be_loading || library->searches ||
           ((process_has_one_thread() || loaded->shim_may_go) && !is_on_signal_stack());
}

/* What keeps a library that the process has loaded from being closed under the shim. */
enum hold {
    HELD_BY_PROGRAM, /* it came with the program, and is never unloaded */
    HELD_BY_SHIM,    /* the shim has a handle of its own */
    HELD_BY_OTHERS,  /* whoever opened it may close it again */
};

/* Sets *map to a usable library that is loaded already, or to NULL. */
static enum hold hold_loaded(enum table table, bool may_wait, struct link_map **map)
{
    struct loaded_library loaded = loaded_library(table);
    enum hold hold = loaded.is_permanent ? HELD_BY_PROGRAM : HELD_BY_OTHERS;
    if (loaded.path && (may_wait || should_wait(&libraries[table], &loaded))) {
        loaded.map = dlopen(loaded.path, RTLD_LAZY | RTLD_NOLOAD);
        hold = HELD_BY_SHIM;
    }
    if (loaded.path)
        free(loaded.path);
    *map = loaded.map && !inspect_loaded(loaded.map, table) ? loaded.map : NULL;
    return hold;
}

static struct link_map *find_library(enum table table, bool may_wait)
{
    struct library *library = &libraries[table];
    struct library_choice choice = {.table = table};
    enum hold hold = hold_loaded(table, may_wait, &choice.loaded);
    config_load_time(); /* for its warning, which an idle preload has not given */
    if (!atomic_exchange(&library->has_reporter, true))
        choice.problem = library->problem;
    int may_open = !choice.loaded || (table != TABLE_DRIVER && config_paths(table));
    library->searches += may_open;

    struct link_map *map = choose_library(&choice);
    if (!map) {
        if (choice.problem)
            library->has_problem = true;
        map = pin(library, &none_found);
    } else if (map != choice.loaded || hold == HELD_BY_SHIM) {
        map = pin(library, map);
    } else if (hold == HELD_BY_PROGRAM) {
        library->is_global = true;
        map = pin(library, map);
    } else if (!is_on_signal_stack()) {
        pin_in_background(library, map->l_name);
    }
    library->searches -= may_open;
    return map;
}

static struct link_map *library_map(enum table table)
{
    struct link_map *map = table == TABLE_NONE ? NULL : libraries[table].map;
    if (!map && table != TABLE_NONE) {
        int saved_errno = errno;
        struct gate_pass pass = fork_gate_enter();
        map = find_library(table, false);
        fork_gate_leave(pass);
        errno = saved_errno;
    }
    return map == &none_found ? NULL : map;
}

bool library_is_pinned(enum table table)
{
    return table == TABLE_NONE || libraries[table].map;
}

static bool came_by_dlopen(enum table table)
{
    struct loaded_library loaded = loaded_library(table);
    if (loaded.path)
        free(loaded.path);
    return loaded.map && !loaded.is_permanent;
}

void library_pin_if_loaded(enum table table)
{
    if (library_is_pinned(table) || !came_by_dlopen(table))
        return;
    struct gate_pass pass = fork_gate_enter();
    find_library(table, true);
    fork_gate_leave(pass);
}

void library_open_if_absent(enum table table)
{
    if (!library_is_pinned(table) && (process_has_one_thread() || !came_by_dlopen(table)))
        library_map(table);
}

void *library_handle(enum table table)
{
    return library_map(table);
}

const char *library_path(enum table table)
{
    struct link_map *map = library_map(table);
    return !map ? NULL : table == TABLE_DRIVER ? reported_path(map) : map->l_name;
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
    if (!map)
        return NULL;
    struct object object = object_from_link_map(map);
    const ElfW(Sym) *symbol = object_symbol(&object, function_name(function));
    if (symbol && ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        return (entry)dlsym(dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD), function_name(function));
    return symbol ? (entry)(object.base + symbol->st_value) : NULL;
}

int library_version(enum table table)
{
    struct link_map *map = library_map(table);
    if (!map)
        return 0;
    enum function query = table == TABLE_DRIVER ? F_cuDriverGetVersion : F_cudaRuntimeGetVersion;
    cuDriverGetVersion_type *get_version = (cuDriverGetVersion_type *)library_symbol(table, query);
    int version = 0;
    /* On 11.x the runtime's query initialises CUDA. */
    if (table != TABLE_11 && get_version && get_version(&version) == 0 && version)
        return version;
    struct object object = object_from_link_map(map);
    return object_release_by_exports(&object, table);
}

static bool find_front(const struct loaded_object *loaded, void *is_front)
{
    if (!object_has_soname(&loaded->object, table_soname(TABLE_DRIVER)))
        return false;
    *(bool *)is_front = object_is_front(&loaded->object);
    return true;
}

bool library_has_front(void)
{
    static atomic_int answer_plus_one;
    if (!answer_plus_one) {
        bool is_front = false;
        if (library_map(TABLE_DRIVER))
            loaded_each(find_front, &is_front);
        answer_plus_one = is_front + 1;
    }
    return answer_plus_one - 1;
}

void library_make_global(enum table table)
{
    struct link_map *map = library_map(table);
    if (!map || libraries[table].is_global)
        return;
    struct gate_pass pass = fork_gate_enter();
    dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    fork_gate_leave(pass);
    libraries[table].is_global = true;
}

static bool is_usable(const char *path, enum source source, void *table)
{
    (void)source;
    return !inspect_file(path, *(enum table *)table, NULL);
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
