/* The symbols that an ELF file takes from other objects. */
#pragma once

#include "image/object.h"

struct imported_symbol {
    const char *name;
    const char *version; /* NULL for none, and "" for one that the file does not list */
    bool is_weak;
};

/* Visits each, until the visitor returns a problem. Returns that, or the file's own, or NULL. */
const char *object_each_import(const struct object *object,
                               const char *(*visit)(const struct imported_symbol *symbol,
                                                    void *context),
                               void *context);
