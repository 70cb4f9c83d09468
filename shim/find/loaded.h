/* The objects that the process has loaded. */
#pragma once

#include "base/functions.h"
#include "image/object.h"

struct loaded_object {
    struct object object;
    struct link_map *map; /* glibc's handles are link maps */
    bool is_program;
    bool is_self;      /* the shim, or the module that embeds it */
    bool is_permanent; /* known to have come with the program, so global and never unloaded */
};

/* Visits each in load order, until the visitor returns true, and returns that. Past the permanent
 * ones the loader's list is locked: a visitor must not call dlopen, dlsym or CUDA. */
bool loaded_each(bool (*visit)(const struct loaded_object *loaded, void *context), void *context);

/* True for a preload, and for a shim that the program or a direct dependency links. Takes no lock.
 */
bool loaded_shim_came_with_program(void);

struct loaded_library {
    struct link_map *map; /* the first real library of the table, or NULL */
    bool is_permanent;
    char *path; /* if it is not permanent: a copy, to be freed */
    /* No caller of the shim is known to depend on it, so another thread may still be opening it. */
    bool may_be_loading;
    bool shim_may_go; /* this copy is embedded in a module that dlclose can remove */
};

struct loaded_library loaded_library(enum table table);

/* The directory that the shim was loaded from, to be freed. It is NULL in a set-uid program, which
 * anyone can start through a hard link in a directory of their own. */
char *loaded_own_directory(void);
extern const char *own_directory_as_linked; /* the command may name another */

/* The object that an address lies in, which the caller must know to stay loaded. dladdr could tell,
 * but it waits for the loader. */
bool loaded_around(const void *address, struct loaded_object *found);

/* An object's program headers, and the one of a type that holds an address, or NULL. */
struct segments {
    const ElfW(Phdr) *first, *end;
};
struct segments loaded_segments(const struct loaded_object *loaded);
const ElfW(Phdr) *loaded_segment_at(const struct loaded_object *loaded, ElfW(Word) type,
                                    const void *address);

bool loaded_runtime_contains(const void *address);

/* The runtime that the process has loaded or linked, or TABLE_NONE if there is none. */
enum table loaded_runtime_table(void);
