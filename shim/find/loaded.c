#include "find/loaded.h"

#include "base/readable.h"
#include "find/fork_gate.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

struct object_walk {
    bool (*visit)(const struct loaded_object *loaded, void *context);
    void *context;
    uintptr_t vdso;
    struct link_map *last; /* the last that was visited */
};

static bool visit_map(struct object_walk *walk, struct link_map *map, bool is_permanent)
{
    walk->last = map;
    /* Some kernels prelink the vDSO, and its addresses then follow no other object's rule. */
    if (!map->l_ld || (uintptr_t)map->l_ld - walk->vdso < 4096)
        return false;
    struct loaded_object loaded = {object_from_link_map(map), map, !map->l_prev,
                                   map->l_ld == _DYNAMIC, is_permanent};
    return walk->visit(&loaded, walk->context);
}

/* As a callback of dl_iterate_phdr, which is only there for its lock. */
static int visit_rest(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)info;
    (void)size;
    struct object_walk *walk = context;
    while (walk->last->l_next)
        if (visit_map(walk, walk->last->l_next, false))
            return 1;
    return -1;
}

static int find_self(struct dl_phdr_info *info, size_t size, void *found)
{
    (void)info;
    (void)size;
    for (struct link_map *map = _r_debug.r_map; map; map = map->l_next)
        *(bool *)found |= map->l_ld == _DYNAMIC;
    return 1;
}

static int with_list_locked(int (*action)(struct dl_phdr_info *, size_t, void *), void *context)
{
    if (fork_may_have_stranded_locks())
        return action(NULL, 0, context);
    struct gate_pass pass = fork_gate_enter();
    int result = dl_iterate_phdr(action, context);
    fork_gate_leave(pass);
    return result;
}

static bool is_loader(const struct link_map *map)
{
    return map->l_addr == _r_debug.r_ldbase;
}

bool loaded_shim_came_with_program(void)
{
    const struct link_map *map = _r_debug.r_map;
    while (map->l_ld != _DYNAMIC && !is_loader(map) && map->l_next)
        map = map->l_next;
    return map->l_ld == _DYNAMIC;
}

/* The head of the shim's own list, which is not the program's if dlmopen loaded it. */
static struct link_map *first_map(void)
{
    static _Atomic(struct link_map *) known;
    if (known)
        return known;
    struct link_map *map = _r_debug.r_map;
    bool is_in_list = loaded_shim_came_with_program();
    if (!is_in_list)
        with_list_locked(find_self, &is_in_list);
    if (!is_in_list)
        dladdr1(_DYNAMIC, &(Dl_info){0}, (void **)&map, RTLD_DL_LINKMAP);
    while (map->l_prev)
        map = map->l_prev;
    known = map;
    return map;
}

/* The loader itself is in the list as a dependency of libc. Whatever dlopen adds comes later, so up
 * to there the list never changes. */
static bool visit_all(struct object_walk *walk)
{
    bool is_programs = first_map() == _r_debug.r_map;
    for (struct link_map *map = first_map();; map = map->l_next) {
        if (visit_map(walk, map, is_programs))
            return true;
        if (!__atomic_load_n(&map->l_next, __ATOMIC_RELAXED))
            return false;
        if (!is_programs || is_loader(map))
            return with_list_locked(visit_rest, walk) > 0;
    }
}

bool loaded_each(bool (*visit)(const struct loaded_object *loaded, void *context), void *context)
{
    int saved_errno = errno;
    bool stopped =
        visit_all(&(struct object_walk){visit, context, getauxval(AT_SYSINFO_EHDR), NULL});
    errno = saved_errno;
    return stopped;
}

struct library_search {
    enum table table;
    bool is_past_it;
    struct loaded_library found;
};

static bool match_library(const struct loaded_object *loaded, void *context)
{
    struct library_search *search = context;
    struct loaded_library *found = &search->found;
    const struct object *object = &loaded->object;
    if (!found->map && !loaded->is_program && object_table(object) == search->table &&
        !object_mismatch(object, search->table) && !object_is_front(object)) {
        found->map = loaded->map;
        found->is_permanent = loaded->is_permanent;
        found->path = loaded->is_permanent ? NULL : strdup(object->path);
    }
    return found->is_permanent;
}

/* An object's dependencies are ready before it runs, and so is all that was loaded before it. The
 * last object that needs the library, or links the shim, is taken for the caller. */
static bool judge_readiness(const struct loaded_object *loaded, void *context)
{
    struct library_search *search = context;
    const struct object *object = &loaded->object;
    bool embeds_shim = loaded->is_self && !object_is_shim(object);
    unsigned needs = object_needed_tables(object);
    search->found.shim_may_go |= embeds_shim && !loaded->is_permanent;
    search->is_past_it |= loaded->map == search->found.map;
    if (needs & 1U << search->table &&
        (!(needs & NEEDS_SHIM) || object_needs_library(object, table_soname(search->table))))
        search->found.may_be_loading = false;
    else if (embeds_shim || needs & NEEDS_SHIM)
        search->found.may_be_loading = !search->is_past_it;
    return false;
}

struct loaded_library loaded_library(enum table table)
{
    struct library_search search = {.table = table};
    if (loaded_each(match_library, &search) || !search.found.map)
        return search.found;
    if (!search.found.path)
        return (struct loaded_library){0};
    search.found.may_be_loading = true;
    loaded_each(judge_readiness, &search);
    return search.found;
}

static bool find_own_directory(const struct loaded_object *loaded, void *context)
{
    char **directory = context;
    if (!loaded->is_self)
        return false;
    if (!loaded->object.path[0]) {
        *directory = realpath("/proc/self/exe", NULL);
        if (*directory)
            *strrchr(*directory, '/') = '\0';
    } else if ((*directory = calloc(1, PATH_MAX))) {
        /* Only the loader knows the working directory that a relative name was opened in. */
        dlinfo(loaded->map, RTLD_DI_ORIGIN, *directory);
        char *detour = strstr(*directory, PRELOAD_FOLDER);
        if (detour)
            *detour = '\0';
    }
    return true;
}

const char *own_directory_as_linked;

char *loaded_own_directory(void)
{
    char *directory = own_directory_as_linked ? strdup(own_directory_as_linked) : NULL;
    if (!directory && !getauxval(AT_SECURE))
        loaded_each(find_own_directory, &directory);
    return directory;
}

static bool is_runtime(enum table table)
{
    return table != TABLE_DRIVER && table != TABLE_NONE;
}

/* A library's first segment holds its headers. A program may have no base to find them by. */
struct segments loaded_segments(const struct loaded_object *loaded)
{
    const ElfW(Ehdr) *header = (const void *)loaded->object.base;
    const ElfW(Phdr) *first = (const void *)getauxval(AT_PHDR);
    if (loaded->map == _r_debug.r_map)
        return (struct segments){first, first + getauxval(AT_PHNUM)};
    if (!memory_is_readable(header, sizeof *header) ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return (struct segments){0};
    first = (const void *)(loaded->object.base + header->e_phoff);
    return memory_is_readable(first, header->e_phnum * sizeof *first)
               ? (struct segments){first, first + header->e_phnum}
               : (struct segments){0};
}

const ElfW(Phdr) *loaded_segment_at(const struct loaded_object *loaded, ElfW(Word) type,
                                    const void *address)
{
    struct segments segments = loaded_segments(loaded);
    for (const ElfW(Phdr) *segment = segments.first; segment != segments.end; segment++)
        if (segment->p_type == type &&
            (uintptr_t)address - loaded->object.base - segment->p_vaddr < segment->p_memsz)
            return segment;
    return NULL;
}

struct address_search {
    const void *address;
    struct loaded_object *found;
};

static bool holds_address(const struct loaded_object *loaded, void *context)
{
    struct address_search *search = context;
    *search->found = *loaded;
    return loaded->object.base <= (uintptr_t)search->address &&
           loaded_segment_at(loaded, PT_LOAD, search->address);
}

bool loaded_around(const void *address, struct loaded_object *found)
{
    return loaded_each(holds_address, &(struct address_search){address, found});
}

bool loaded_runtime_contains(const void *address)
{
    struct loaded_object loaded;
    return loaded_around(address, &loaded) && is_runtime(object_table(&loaded.object));
}

static bool find_runtime_table(const struct loaded_object *loaded, void *context)
{
    enum table *table = context;
    for (*table = TABLE_FIRST_RUNTIME; *table < LIBRARY_COUNT; ++*table)
        if (object_needs_version(&loaded->object, table_pinned_version(*table)))
            return true;
    *table = object_table(&loaded->object);
    return is_runtime(*table);
}

enum table loaded_runtime_table(void)
{
    enum table table;
    return loaded_each(find_runtime_table, &table) ? table : TABLE_NONE;
}
