#include "entries/hidden.h"

#include "base/machine.h"
#include "dispatch/slots.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <dlfcn.h>

/* Worst first. Only the loader knows which of the objects that dlopen brought are in the user's
 * scope, so any of them counts, unless the user came with the program and has the global scope
 * alone. */
enum scope { SCOPE_NONE, SCOPE_ANY_PLUGIN, SCOPE_USERS_OWN, SCOPE_GLOBAL };

struct hidden_search {
    const struct link_map *user;
    const char *name;
    const void *next_in_global_scope;
    bool is_user_permanent;
    enum scope scope;
    struct hidden_definition found;
};

bool is_own_export(uintptr_t address)
{
    return address - first_entry < (uintptr_t)SLOT_COUNT * ENTRY_SIZE;
}

/* The program's own definition is one that the shim does not hide, or a copy of a library's. */
static bool consider_object(const struct loaded_object *loaded, void *context)
{
    struct hidden_search *search = context;
    const struct object *object = &loaded->object;
    bool is_user = loaded->map == search->user;
    search->is_user_permanent |= is_user && loaded->is_permanent;
    if (is_user || loaded->is_permanent)
        search->found.is_shim_linked |= object_links_shim(object);
    const ElfW(Sym) *symbol = loaded->is_program ? NULL : object_symbol(object, search->name);
    if (!symbol || object_is_shim(object) || object_is_placeholder(object))
        return false;
    void *address = (void *)(object->base + symbol->st_value);
    enum scope scope = loaded->is_permanent || address == search->next_in_global_scope
                           ? SCOPE_GLOBAL
                       : is_user                   ? SCOPE_USERS_OWN
                       : search->is_user_permanent ? SCOPE_NONE
                                                   : SCOPE_ANY_PLUGIN;
    if (scope > search->scope) {
        search->scope = scope;
        search->found.address = address;
        search->found.is_variable = ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT;
    }
    return false;
}

struct hidden_definition hidden_definition_for(const struct link_map *user, const char *name)
{
    struct hidden_search search = {
        .user = user, .name = name, .next_in_global_scope = dlsym(RTLD_NEXT, name)};
    dlerror();
    loaded_each(consider_object, &search);
    return search.found;
}
