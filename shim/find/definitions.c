#include "find/definitions.h"

#include "find/loaded.h"
#include "image/identify.h"

#include <string.h>

struct definition_search {
    enum table table;
    enum function function;
    bool takes_real, after_shim;
    const struct link_map *map;
    struct object linker; /* the program, if it links the shim */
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

/* An embedded copy exports nothing, so it hides nothing. */
static entry hidden_definition(const struct loaded_object *loaded, struct definition_search *search)
{
    const struct object *object = &loaded->object;
    if (!search->after_shim) {
        search->after_shim = loaded->is_self && object_is_shim(object);
        return NULL;
    }
    const ElfW(Sym) *symbol = object_symbol(object, function_name(search->function));
    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || object_is_shim(object) ||
        object_is_stand_in(object) || object_is_front(object))
        return NULL;
    return (entry)(object->base + symbol->st_value);
}

/* A linked shim has the place of NVIDIA's library, which only a preload would come before. */
static bool find_interposer(const struct loaded_object *loaded, void *context)
{
    struct definition_search *search = context;
    const struct object *object = &loaded->object;
    if (!loaded->is_permanent || object->base == _r_debug.r_ldbase)
        return true;
    if (!search->after_shim && !loaded->is_self && object_needed_tables(object) & NEEDS_SHIM) {
        search->linker = *object;
        return !loaded->is_program;
    }
    if (search->after_shim && search->linker.dynamic &&
        object_needs_object(&search->linker, object))
        return true;
    entry definition = hidden_definition(loaded, search);
    if (definition && object_table(object) == TABLE_NONE)
        search->found = definition;
    return definition;
}

entry loaded_interposer(enum function function)
{
    struct definition_search search = {.function = function};
    loaded_each(find_interposer, &search);
    return search.found;
}

static bool find_other_definition(const struct loaded_object *loaded, void *context)
{
    struct definition_search *search = context;
    entry definition = hidden_definition(loaded, search);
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
