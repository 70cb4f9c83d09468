/* The libraries that the dynamic loader would give a file, found as it would find them. */
#pragma once

#include "cli/elf_file.h"

struct dependency {
    const char *name;      /* as it was asked for */
    struct elf_file *file; /* NULL if it was not found */
    const char *path, *origin;
    const struct dependency *needed_by;
};

/* The root, and then each library in the order of loading. */
struct list dependencies_of(const char *path, struct elf_file *root);

/* Where the loader would find a library if `needed_by` asked for it. */
struct dependency *dependency_find(const struct dependency *needed_by, const char *name);

/* Every file that is worth trying for it, best first. */
void dependency_each_candidate(const struct dependency *needed_by, const char *name,
                               bool (*visit)(const char *path, void *context), void *context);
