/* The libraries that the dynamic loader would give a file, found as it would find them. */
#pragma once

#include "cli/machine/elf_file.h"

/* From FOUND_BY_RPATH to FOUND_IN_SYSTEM, this is the order of the loader's search. */
enum found_by {
    FOUND_BY_PATH,
    FOUND_BY_PRELOAD,
    FOUND_BY_RPATH,
    FOUND_BY_LIBRARY_PATH,
    FOUND_BY_RUNPATH,
    FOUND_IN_CACHE,
    FOUND_IN_SYSTEM,
    FOUND_NOWHERE, /* if there is a file, process.supply gave it */
};

struct dependency {
    const char *name;      /* as it was asked for */
    struct elf_file *file; /* NULL if it was not found */
    const char *path, *origin;
    const struct dependency *needed_by; /* NULL for a root: a program, or what dlopen was given */
    const struct dependency *root, *program; /* the process may have no program */
    enum found_by found_by;
    const struct dependency *run_path_owner; /* whose RPATH or RUNPATH led to it */
    struct list run_path;
};

/* The libraries of one process. It starts as {0}. */
struct process {
    struct list loaded; /* in the order of loading, with those that were not found */
    struct dependency *program;
    struct map by_name, by_file;

    /* Optional. Sees what the loader finds, if anything, and gives a path in its place, or NULL. */
    const char *(*supply)(struct process *process, const struct dependency *found);
};

/* Loads a file with all that it needs. The first one also gets LD_PRELOAD's libraries; a later one
 * is loaded as by dlopen. Returns its entry, which is the earlier one if it was already loaded. */
const struct dependency *process_load(struct process *process, const char *path,
                                      struct elf_file *file);

/* What a name of DT_NEEDED stands for in the process, or NULL if nothing has asked for it. */
const struct dependency *process_library(const struct process *process, const char *name);

/* The root, and then each library of a process that has only that root. */
struct list dependencies_of(const char *path, struct elf_file *root);

/* The copy at `path`, which may be NULL, as if no search had found it. */
struct dependency *dependency_at(const struct dependency *needed_by, const char *name,
                                 const char *path);

/* Adds one library as it is, and nothing that it needs. */
void process_add(struct process *process, struct dependency *library);

/* Where the loader would find a library that is not loaded yet, if `needed_by` asked for it. */
struct dependency *dependency_find(const struct dependency *needed_by, const char *name);

/* Every file that is worth trying for it, best first, until the visitor returns true. */
void dependency_each_candidate(const struct dependency *needed_by, const char *name,
                               bool (*visit)(const char *path, void *context), void *context);
