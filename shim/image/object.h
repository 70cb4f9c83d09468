/* The ELF reader: for a loaded object, and for a 64-bit little-endian file of any architecture.
 * It goes through the program headers, as the loader does, so section headers are not needed.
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

enum object_fault {
    OBJECT_SOUND,
    OBJECT_NOT_ELF,
    OBJECT_OTHER_FORMAT, /* 32-bit or big-endian */
    OBJECT_OTHER_TYPE,   /* neither a program nor a shared library */
    OBJECT_DAMAGED
};

/* OBJECT_DAMAGED in words, which can follow a path. */
extern const char object_damaged[];

/* Takes a file's bytes, which are aligned as malloc's are. `dynamic` stays NULL for a static
 * program, and for a file of debugging information. */
enum object_fault object_parse(struct object *object, const void *image, size_t size);

/* The same for a library to open. Each returns why this machine could not load it, or NULL. */
const char *object_from_image(struct object *object, const void *image, size_t size);
const char *object_map_file(struct object *object, const char *path);
void object_unmap_file(const struct object *object);

/* These are for a sound file, not for a loaded object. The segment is the last of its type. */
bool object_holds(const struct object *object, size_t offset, size_t size);
const ElfW(Ehdr) *object_header(const struct object *object);
const ElfW(Phdr) *object_segment(const struct object *object, ElfW(Word) type);

/* The array at a link-time address, or NULL if a file does not hold all of it there, aligned. */
const void *object_array(const struct object *object, ElfW(Addr) address, size_t count, size_t size,
                         size_t alignment);
#define OBJECT_ARRAY(object, type, address, count)                                                 \
    ((const type *)object_array(object, address, count, sizeof(type), _Alignof(type)))

/* The next dynamic entry with that tag, or NULL. *position starts at 0. */
const ElfW(Dyn) *object_next_tag(const struct object *object, ElfW(Sxword) tag, size_t *position);

/* 0 if there is no such entry. */
ElfW(Xword) object_tag_value(const struct object *object, ElfW(Sxword) tag);

/* The names of dynamic entries, symbols and versions. Its size is 0 if it is absent or damaged. */
struct string_table {
    const char *bytes;
    size_t size;
};

struct string_table object_strings(const struct object *object);

static inline const char *string_table_at(struct string_table strings, size_t offset)
{
    return offset < strings.size ? strings.bytes + offset : NULL;
}

/* No more than these are read, so that a damaged chain of versions ends soon. */
enum { OBJECT_MAX_VERSIONS = 4096 };

/* A place among the symbol versions that an object needs. It starts as {0}. */
struct version_walk {
    ElfW(Addr) next_library, next_version;
    unsigned count;
    const char *problem; /* why the walk ended early */
};

/* NULL at the end. */
const ElfW(Vernaux) *object_next_needed_version(const struct object *object,
                                                struct version_walk *walk);

/* The string of DT_SONAME, DT_RPATH or DT_RUNPATH, or NULL. */
const char *object_string(const struct object *object, ElfW(Sxword) tag);

bool object_has_soname(const struct object *object, const char *soname);
bool object_needs_library(const struct object *object, const char *soname);
bool object_needs_object(const struct object *object, const struct object *library);
bool object_needs_version(const struct object *object, const char *version);
bool object_defines_version(const struct object *object, const char *version);

/* By its index, as a relocation gives it. NULL if a file does not hold it. */
const ElfW(Sym) *object_symbol_at(const struct object *object, size_t index);

/* The symbol that the object itself defines under `name`, or NULL. */
const ElfW(Sym) *object_symbol(const struct object *object, const char *name);

/* That symbol's address in a loaded object, or NULL. For an IFUNC it is the resolver's. */
void *object_address(const struct object *object, const char *name);
