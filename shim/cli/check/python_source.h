/* The little of a Python source file that tells which libraries it loads. */
#pragma once

#include "cli/support/arena.h"

struct python_import {
    const char *directory; /* where a relative import starts; NULL for an absolute one */
    const char *name;      /* "a.b" for `import a.b`, and for `from a import b` */
    bool is_certain;       /* not under `if`, or a `try` that lets its failure pass */
};

struct python_source {
    struct list imports;   /* in order; of those in functions, only a loader's */
    struct list opened;    /* "libcudart", if it uses ctypes and has the text "libcudart.so" */
    struct list preferred; /* those that it takes from NVIDIA's wheels before anything has failed */
    bool uses_pathfinder;  /* NVIDIA's package that finds and loads its libraries */
};

/* Each file is read once. One that cannot be read is empty. */
const struct python_source *python_source_at(const char *path);
