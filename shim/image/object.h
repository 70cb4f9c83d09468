/* Reads the dynamic section of an ELF object, loaded or on disk.
 *
 * The shim reads symbols itself because dlsym takes the loader's lock, clears the program's pending
 * dlerror, and is interposed by tools that would hand back their own hooks. */
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>

struct object {
    const char *path;
    ElfW(Addr) base;
    const ElfW(Dyn) *dynamic;
    size_t dynamic_count;
    /* For a file, its bytes. Nothing in them is trusted. */
    const unsigned char *image;
    size_t image_size;
};

struct object object_from_link_map(const struct link_map *map);

/* Each returns why this machine could not load the file, or NULL. */
const char *object_from_image(struct object *object, const void *image, size_t size);
const char *object_map_file(struct object *object, const char *path);
void object_unmap_file(const struct object *object);

/* The string of DT_SONAME, DT_RPATH or DT_RUNPATH, or NULL. */
const char *object_string(const struct object *object, ElfW(Sxword) tag);

bool object_has_soname(const struct object *object, const char *soname);
bool object_needs_library(const struct object *object, const char *soname);
bool object_needs_version(const struct object *object, const char *version);
bool object_defines_version(const struct object *object, const char *version);

/* The symbol that the object itself defines under `name`, or NULL. */
const ElfW(Sym) *object_symbol(const struct object *object, const char *name);
