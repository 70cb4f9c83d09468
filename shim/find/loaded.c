#include "find/loaded.h"

#include "find/fork_gate.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

struct walk {
    bool (*visit)(const struct loaded_object *loaded, void *context);
    void *context;
    unsigned visited;
};

static bool contains(const struct dl_phdr_info *info, uintptr_t address)
{
    for (const ElfW(Phdr) *at = info->dlpi_phdr; at < info->dlpi_phdr + info->dlpi_phnum; at++)
        if (at->p_type == PT_LOAD && address - (info->dlpi_addr + at->p_vaddr) < at->p_memsz)
            return true;
    return false;
}

static int visit_object(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct walk *walk = context;
    struct loaded_object loaded = {
        .object = {.path = info->dlpi_name, .base = info->dlpi_addr, .dynamic_count = SIZE_MAX},
        .is_program = walk->visited++ == 0,
        .is_self = contains(info, (uintptr_t)visit_object),
        .info = info,
    };
    for (const ElfW(Phdr) *at = info->dlpi_phdr; at < info->dlpi_phdr + info->dlpi_phnum; at++)
        if (at->p_type == PT_DYNAMIC)
            loaded.object.dynamic = (const void *)(info->dlpi_addr + at->p_vaddr);
    /* Some kernels prelink the vDSO, and its addresses then follow no other object's rule. */
    if (!loaded.object.dynamic || contains(info, getauxval(AT_SYSINFO_EHDR)))
        return 0;
    return walk->visit(&loaded, walk->context);
}

bool loaded_each(bool (*visit)(const struct loaded_object *loaded, void *context), void *context)
{
    int saved_errno = errno;
    fork_gate_enter();
    bool stopped = dl_iterate_phdr(visit_object, &(struct walk){visit, context, 0});
    fork_gate_leave();
    errno = saved_errno;
    return stopped;
}

bool loaded_origin(const struct loaded_object *loaded, char directory[PATH_MAX])
{
    const char *path = loaded->object.path;
    memset(directory, 0, PATH_MAX);
    if (loaded->is_program) {
        if (readlink("/proc/self/exe", directory, PATH_MAX - 1) < 0)
            return false;
    } else if (path[0] == '/') {
        strncpy(directory, path, PATH_MAX - 1);
    } else {
        /* Only the loader knows the working directory that a relative name was opened in. */
        for (struct link_map *map = _r_debug.r_map; map; map = map->l_next)
            if (map->l_ld == loaded->object.dynamic)
                return dlinfo(map, RTLD_DI_ORIGIN, directory) == 0;
    }
    char *last_slash = strrchr(directory, '/');
    if (last_slash)
        *last_slash = '\0';
    return last_slash;
}

struct interposer_search {
    enum function function;
    bool after_shim;
    entry found;
};

/* Preloads come before libc, and everything before libc is in the global scope. */
static bool find_interposer(const struct loaded_object *loaded, void *context)
{
    struct interposer_search *search = context;
    const struct object *object = &loaded->object;
    if (object_has_soname(object, LIBC_SO))
        return true;
    if (!search->after_shim) {
        search->after_shim = loaded->is_self && object_is_shim(object);
        return false;
    }
    const ElfW(Sym) *symbol = object_symbol(object, function_name(search->function));
    if (!symbol || object_is_shim(object) || object_is_stand_in(object))
        return false;
    if (object_table(object) == TABLE_NONE && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
        search->found = (entry)(object->base + symbol->st_value);
    return true;
}

entry loaded_interposer(enum function function)
{
    struct interposer_search search = {.function = function};
    loaded_each(find_interposer, &search);
    return search.found;
}

static bool is_runtime(enum table table)
{
    return table != TABLE_DRIVER && table != TABLE_NONE;
}

static bool is_runtime_around(const struct loaded_object *loaded, void *address)
{
    return contains(loaded->info, (uintptr_t)address) && is_runtime(object_table(&loaded->object));
}

bool loaded_runtime_contains(const void *address)
{
    return loaded_each(is_runtime_around, (void *)address);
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
