/* What one ELF file asks of the loader and of CUDA. Each file is read once, whatever its names. */
#pragma once

#include "base/functions.h"
#include "base/index.h"
#include "cli/support/arena.h"
#include "image/object.h"

#include <sys/types.h>

enum { MAX_NEEDED = 4096, MAX_CUDA_IMPORTS = 65536, MAX_NAME = 4096, MAX_RUN_PATH = 65536 };

struct import {
    const char *name;
    enum function function; /* FUNCTION_COUNT for one that is newer than the list */
    enum table table;       /* TABLE_UNVERSIONED for a runtime name with no version */
};

struct elf_file {
    struct index_entry by_identity;
    const char *path;    /* the first that led to it */
    const char *problem; /* "is truncated", or NULL */
    bool is_foreign;     /* not a 64-bit ELF program or library, and so nothing to check */
    bool is_passed_over; /* the loader would look further */
    bool is_plain;       /* not ELF: a file of kernels, or one that is gone */
    bool is_program;
    bool is_shim;
    enum table table;              /* the library that it is or stands in for, or TABLE_NONE */
    bool skips_system_directories; /* linked with -z nodefaultlib */
    int machine;
    const char *interpreter, *soname, *rpath, *runpath;
    struct list needed, imports;

    struct object *object;
    bool may_hold_runtime, has_static_runtime; /* these are static_runtime.c's own */
    int static_release;
};

/* NULL, with errno set, where the path leads to nothing. */
struct elf_file *elf_file_at(const char *path);

/* Stands for a file that asks nothing of the loader. */
struct elf_file *plain_file_at(const char *path);

/* The file as the library reads one, for its exports. NULL if this machine could not load it. */
const struct object *elf_file_object(struct elf_file *file);
bool elf_file_exports(struct elf_file *file, const char *name);

/* Ends every elf_file; comes before forget_all(). */
void elf_files_close(void);
