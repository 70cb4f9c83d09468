/* The files that check was asked about. Each is a root: something starts it, or opens it. */
#pragma once

#include "cli/machine/elf_file.h"
#include "cli/model/python.h"

/* A path, or a module's name and one of its places. */
struct argument {
    const char *path, *module;
    bool is_of_wheel;
};

struct root {
    const char *path;
    struct elf_file *file;
    struct package *package; /* NULL outside Python */
    const struct argument *argument;
    bool is_named;          /* and not met in a directory */
    bool is_one_of_several; /* builds for different releases of CUDA */
};

struct unreadable {
    const char *path, *problem;
};

struct roots {
    struct list arguments, all, unreadable;
    struct map by_name; /* lists of paths, by file name */
    struct map unreadable_by_path;
};

/* Takes files, directories, wheels, and names of programs on PATH. */
void roots_add(struct roots *roots, struct list paths);
void roots_add_module(struct roots *roots, const char *module);
void roots_add_unreadable(struct roots *roots, const char *path, const char *problem);
