#include "find/definitions.h"

#include "find/loaded.h"
#include "image/identify.h"

#include <stdatomic.h>
#include <string.h>

struct definition_search {
    enum table table;
    enum function function;
    bool takes_real, after_shim;
    const struct link_map *map;
    entry found;
};

static bool find_definition(const struct loaded_object *loaded, void *context)
{
    struct definition_search *search = context;
    if (loaded->map != search->map)
        return false;
    search->found = (entry)object_address(&loaded->object, function_name(search->function));
    return true;
}

entry loaded_definition(const struct link_map *map, enum function function)
{
    struct definition_search search = {.map = map, .function = function};
    loaded_each(find_definition, &search);
    return search.found;
}

static entry function_in(const struct object *object, enum function function)
{
    const ElfW(Sym) *symbol = object_symbol(object, function_name(function));
    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || object_is_shim(object) ||
        object_is_stand_in(object) || object_is_front(object))
        return NULL;
    return (entry)(object->base + symbol->st_value);
}

struct tool_search {
    struct object linker; /* the program, if it links the shim */
    const struct link_map *shim, *last;
};

/* A linked shim has the place of NVIDIA's library, which only a preload would come before. */
static bool find_last_tool(const struct loaded_object *loaded, void *context)
{
    struct tool_search *search = context;
    const struct object *object = &loaded->object;
    if (!loaded->is_permanent || object->base == _r_debug.r_ldbase)
        return true;
    if (search->shim && search->linker.dynamic && object_needs_object(&search->linker, object))
        return true;
    if (loaded->is_self && object_is_shim(object))
        search->shim = loaded->map;
    search->last = search->shim ? loaded->map : NULL;
    if (search->shim || !object_links_shim(object))
        return false;
    search->linker = *object;
    return !loaded->is_program;
}

/* The objects that may be tools never change, and a runtime's start asks about a dozen names. */
entry loaded_interposer(enum function function)
{
    static _Atomic(const struct link_map *) shim, last;
    static atomic_bool is_known;
    if (!is_known) {
        struct tool_search search = {0};
        loaded_each(find_last_tool, &search);
        shim = search.shim;
        last = search.last;
        is_known = true;
    }
    for (const struct link_map *map = shim; map != last;) {
        map = map->l_next;
        struct object object = object_from_link_map(map);
        entry definition = function_in(&object, function);
        if (definition)
            return object_table(&object) == TABLE_NONE ? definition : NULL;
    }
    return NULL;
}

/* An embedded copy exports nothing, so it hides nothing. */
static bool find_other_definition(const struct loaded_object *loaded, void *context)
{
    struct definition_search *search = context;
    entry definition = search->after_shim ? function_in(&loaded->object, search->function) : NULL;
    search->after_shim |= loaded->is_self && object_is_shim(&loaded->object);
    if (definition && (object_table(&loaded->object) == TABLE_NONE ||
                       (search->takes_real && !object_mismatch(&loaded->object, search->table))))
        search->found = definition;
    return search->found;
}

entry loaded_other_definition(enum table table, enum function function, bool takes_real)
{
    struct definition_search search = {
        .table = table, .function = function, .takes_real = takes_real};
    loaded_each(find_other_definition, &search);
    return search.found;
}

static bool find_first_dlsym(const struct loaded_object *loaded, void *is_own)
{
    *(bool *)is_own = loaded->is_self && loaded->is_permanent && object_is_shim(&loaded->object);
    return object_symbol(&loaded->object, "dlsym");
}

/* A runtime that is not NVIDIA's, such as a simulator's, may never ask a driver for anything. */
static bool is_runtime_without_dlsym(const struct loaded_object *loaded, void *context)
{
    (void)context;
    enum table table = object_table(&loaded->object);
    if (table == TABLE_DRIVER || table == TABLE_NONE || object_is_stand_in(&loaded->object))
        return false;
    struct string_table names = object_strings(&loaded->object);
    return !memmem(names.bytes, names.size, "dlsym", sizeof "dlsym");
}

bool loaded_runtimes_call_own_dlsym(void)
{
    bool is_own = false;
    loaded_each(find_first_dlsym, &is_own);
    return is_own && !loaded_each(is_runtime_without_dlsym, NULL);
}
