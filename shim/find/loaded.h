/* The objects that the process has loaded. */
#pragma once

#include "base/functions.h"
#include "image/object.h"

#include <limits.h>

struct loaded_object {
    struct object object;
    bool is_program;
    bool is_self; /* the shim, or the module that embeds it */
    const struct dl_phdr_info *info;
};

/* Visits each in load order, until the visitor returns true, and returns that. The loader's list
 * is locked meanwhile: a visitor must not call dlopen, dlsym or CUDA. */
bool loaded_each(bool (*visit)(const struct loaded_object *loaded, void *context), void *context);

/* Writes the directory that $ORIGIN means for it. Returns false if that is unknown. */
bool loaded_origin(const struct loaded_object *loaded, char directory[PATH_MAX]);

/* The definition in a tool that was preloaded after the shim, which would have had the call. */
entry loaded_interposer(enum function function);

bool loaded_runtime_contains(const void *address);

/* The runtime that the process has loaded or linked, or TABLE_NONE if there is none. */
enum table loaded_runtime_table(void);
