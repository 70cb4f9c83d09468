/* The watcher is a small library that only `cudashim why` preloads. It records which of NVIDIA's
 * libraries a process has, and what it tried to load or start. It never learns a call's result, so
 * it looks at the list of loaded objects at the next call, and `why` works out what was lacking. */
#include "entries/watcher.h"

#include "base/record.h"
#include "entries/next_definition.h"
#include "image/family.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum watched {
#define X(name, program, environment) WATCHED_##name,
    WATCHED_FUNCTIONS(X)
#undef X
        WATCHED_COUNT
};

static const struct {
    const char *name;
    int program, environment;
} watched[] = {
#define X(name, program, environment) {#name, program, environment},
    WATCHED_FUNCTIONS(X)
#undef X
};

/* A dlopen whose outcome has not been looked at. */
struct attempt {
    const void *caller;
    int mode;
    bool is_recorded;
    char name[];
};

static _Thread_local struct attempt *attempt;
static _Atomic(pid_t) watched_process;
static atomic_size_t objects_seen;
static atomic_bool has_recorded;

static _Atomic(void *) known[WATCHED_COUNT];

static void *next_definition(enum watched function)
{
    if (!known[function])
        known[function] = next_definition_of(watched[function].name);
    return known[function];
}

static const char *file_name_in(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* `why` has another working directory. A bare name, or one with $ORIGIN, stays as it is. */
static const char *from_root(const char *path, char buffer[PATH_MAX])
{
    if (*path == '/' || *path == '$' || !strchr(path, '/') || !getcwd(buffer, PATH_MAX))
        return path;
    size_t length = strlen(buffer);
    snprintf(buffer + length, PATH_MAX - length, "/%s", path + (strncmp(path, "./", 2) ? 0 : 2));
    return buffer;
}

/* The loader reads LD_LIBRARY_PATH only at the start. Another library's constructor may call dlopen
 * before the watcher's has run. */
static const char *first_search_path(void)
{
    static const char *path;
    if (!path) {
        const char *value = getenv("LD_LIBRARY_PATH");
        path = strdup(value ? value : "");
    }
    return path;
}

/* Its frame is large, and most calls of dlopen record nothing. */
__attribute__((noinline)) static void record_path(struct event_record record)
{
    char path[PATH_MAX];
    record.name = from_root(record.name, path);
    record.search_path = first_search_path();
    record_write(&record);
    has_recorded = true;
}

static int record_caller(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    const struct attempt *tried = context;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)tried->caller - object->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            record_path((struct event_record){EVENT_DLOPEN, .name = tried->name,
                                              .file = object->dlpi_name});
            return 1;
        }
    return 0;
}

/* Code that was generated at run time lies in no object, and counts as the program's. */
static void record_attempt(struct attempt *tried)
{
    if (!dl_iterate_phdr(record_caller, tried))
        record_path((struct event_record){EVENT_DLOPEN, .name = tried->name});
    tried->is_recorded = true;
}

static bool is_bound_now(const struct object *object, const struct attempt *tried)
{
    const char *forced = getenv("LD_BIND_NOW");
    return (tried && tried->mode & RTLD_NOW) || (forced && *forced) ||
           object_tag_value(object, DT_FLAGS) & DF_BIND_NOW ||
           object_tag_value(object, DT_FLAGS_1) & DF_1_NOW;
}

/* As a callback of dl_iterate_phdr, which is only there for its lock. The loader adds objects at
 * the end of its list. Gives 1 if the attempt's library is there, and otherwise -1. */
static int record_new_objects(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)info;
    (void)size;
    const struct attempt *tried = context;
    bool has_tried = false;
    size_t count = 0;
    for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
        bool is_vdso = map->l_prev && !strchr(map->l_name, '/');
        has_tried |= tried && strcmp(file_name_in(map->l_name), file_name_in(tried->name)) == 0;
        if (count++ < objects_seen || is_vdso || !map->l_ld)
            continue;
        struct object object = object_from_link_map(map);
        const char *soname = object_string(&object, DT_SONAME);
        /* The shim and its placeholder for libcuda.so are in every process. */
        bool is_everywhere = soname && (strcmp(soname, "libcudashim.so.1") == 0 ||
                                        strcmp(file_name_in(map->l_name), "link-name.so") == 0);
        if (!is_everywhere && (is_nvidia_name(soname ? soname : "") ||
                               is_nvidia_name(map->l_name) || object_needs_nvidia(&object)))
            record_path((struct event_record){EVENT_LOADED, map->l_name,
                                              .bound_now = is_bound_now(&object, tried)});
    }
    objects_seen = count;
    return has_tried ? 1 : -1;
}

/* A path that leads nowhere says nothing about CUDA, but a file that is there may lack a library.
 */
static void look_at_outcome(void)
{
    struct attempt *tried = attempt;
    attempt = NULL;
    if (dl_iterate_phdr(record_new_objects, tried) < 0 && tried && !tried->is_recorded &&
        (!strchr(tried->name, '/') || *tried->name == '$' || access(tried->name, F_OK) == 0))
        record_attempt(tried);
    free(tried);
}

static bool file_needs_nvidia(const char *path)
{
    struct object object;
    if (!strchr(path, '/') || object_map_file(&object, path))
        return false;
    bool needs = object_needs_nvidia(&object);
    object_unmap_file(&object);
    return needs;
}

/* What concerns CUDA is recorded beforehand, since a program that lacks it may abort at once. */
static void before_dlopen(const char *name, int mode, const void *caller)
{
    /* A child of fork has a record of its own, which must also have what its parent loaded. */
    if (atomic_exchange(&watched_process, getpid()) != getpid()) {
        free(attempt);
        attempt = NULL;
        objects_seen = 0;
    }
    look_at_outcome();
    if (!name || !*name || mode & RTLD_NOLOAD ||
        !(attempt = malloc(sizeof *attempt + strlen(name) + 1)))
        return;
    *attempt = (struct attempt){caller, mode, false};
    memcpy(attempt->name, name, strlen(name) + 1);
    if (is_nvidia_name(name) || file_needs_nvidia(name))
        record_attempt(attempt);
}

static const char *value_in(char *const *environment, const char *start)
{
    for (; environment && *environment; environment++)
        if (strncmp(*environment, start, strlen(start)) == 0)
            return *environment + strlen(start);
    return NULL;
}

/* This may run in a child of vfork, and so changes no variable. A program that starts without the
 * watcher could not withdraw the note. */
__attribute__((noinline)) static void before_exec(const char *program, char *const *environment)
{
    char path[PATH_MAX];
    const char *preloads = value_in(environment, "LD_PRELOAD=");
    if (program && preloads && strstr(preloads, "watcher.so") &&
        value_in(environment, WHY_VARIABLE "=") &&
        (!strchr(program, '/') || access(program, X_OK) == 0))
        record_exec(from_root(program, path), value_in(environment, "LD_LIBRARY_PATH="));
}

/* watcher_hooks.S calls this, and then jumps to the result. */
void *watch_call(enum watched function, const void *caller, void *const *arguments)
{
    int saved_errno = errno, environment = watched[function].environment;
    if (function == WATCHED_dlopen)
        before_dlopen(arguments[0], (int)(intptr_t)arguments[1], caller);
    else if (function == WATCHED_dlclose || (function == WATCHED_dlerror && attempt))
        look_at_outcome();
    else if (function != WATCHED_dlerror)
        before_exec(arguments[watched[function].program],
                    environment ? arguments[environment] : environ);
    errno = saved_errno;
    return next_definition(function);
}

__attribute__((constructor)) static void start(void)
{
    int saved_errno = errno;
    const char *program = (const char *)getauxval(AT_EXECFN);
    first_search_path();
    /* glibc has two versions of these, and only dlsym knows which is the present one. */
    known[WATCHED_posix_spawn] = dlsym(RTLD_NEXT, "posix_spawn");
    known[WATCHED_posix_spawnp] = dlsym(RTLD_NEXT, "posix_spawnp");
    if (program)
        record_withdraw_exec(program);
    watched_process = getpid();
    look_at_outcome();
    errno = saved_errno;
}

/* In a child of fork that has loaded nothing, a thread that is gone may hold the loader's list. */
__attribute__((destructor)) static void finish(void)
{
    if (watched_process == getpid())
        look_at_outcome();
    if (has_recorded)
        record_write(&(struct event_record){.event = EVENT_EXIT});
}
