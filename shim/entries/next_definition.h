/* For a preloaded library that passes calls on to libc. */
#pragma once

#include "image/object.h"

/* As dlsym(RTLD_NEXT, name), which would clear the error that a call of dlerror has come for. The
 * objects that came with the program include libc and libdl, and never go, so this needs no lock.
 */
static inline void *next_definition_of(const char *name)
{
    const struct link_map *map = _r_debug.r_map;
    void *address = NULL;
    while (map && map->l_ld != _DYNAMIC)
        map = map->l_next;
    while (!address && map && (map = map->l_next)) {
        struct object object = object_from_link_map(map);
        address = object_address(&object, name);
    }
    return address;
}
