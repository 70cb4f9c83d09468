/* NVIDIA's libraries, told by their names and symbols. */
#pragma once

#include "cli/machine/elf_file.h"

enum shipping {
    WITH_DRIVER,
    WITH_TOOLKIT,
    ADD_ON, /* released apart from CUDA, so packages often treat it as optional */
};

struct nvidia_library {
    const char *stem;   /* "cublas", for libcublas.so.12 and libcublasLt.so.12 */
    const char *prefix; /* of its functions' names; NULL if symbols.list has them */
    const char *marker; /* an export that identifies it, even after a wheel has renamed the file */
    enum shipping ships;
    /* The range of numbers after ".so." that `cudashim install` fetches. A test compares these with
     * the installer's catalogue. */
    int first_installable, last_installable;
};

/* By a SONAME or a symbol version, also with the hash that a wheel adds. NULL for any other. */
const struct nvidia_library *nvidia_library_named(const char *name);
const struct nvidia_library *nvidia_library_of_function(const char *function);
const struct nvidia_library *nvidia_library_by_exports(const struct object *object);

/* The table for a library's name, which is all that a missing one has; or TABLE_NONE. */
enum table table_named(const char *name);
bool ships_with_driver(const char *name);
bool names_a_runtime(const char *name);

/* The number after ".so.", or 0. */
int soname_major(const char *name);

/* Whether `cudashim install` takes that SONAME. */
bool is_installable(const char *name);

/* Whether the text is a library's whole name with its number, and nothing else. */
bool is_soname(const char *text);

/* "libcudnn_ops" for libcudnn_ops.so.9, also with the hash that a wheel adds. */
const char *part_name(const char *name);

/* Whether that library of NVIDIA's opens the rest of itself with dlopen. */
bool opens_own_parts(const char *soname);
