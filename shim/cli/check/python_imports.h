/* What importing a module loads, read from Python's sources. Nothing is run, so import
 * statements in functions and classes are mostly passed over. */
#pragma once

#include "cli/check/python.h"

/* One interpreter. It starts with `load`, `context` and `home`, and the rest zero. */
struct importer {
    /* An extension module. It is certain if the import fails without it. */
    void (*load)(const char *path, bool is_certain, void *context);
    void *context;
    struct site *home; /* it is searched before the active sites */

    struct map imported, certainly_imported;
    struct list sources;
};

/* Imports "a.b.c", after "a" and "a.b". */
void python_import(struct importer *importer, const char *module);

/* The package that opens a library for `user` by itself, as ctypes.CDLL does; or NULL. `owner` is
 * the package in which the library lies, and may be NULL. */
const struct package *package_that_opens(const struct importer *importer, const char *library,
                                         const struct package *user, const struct package *owner);

/* Whether `user` opens the copy in NVIDIA's wheel before the loader can choose another. */
bool package_prefers_wheel(const struct importer *importer, const char *library,
                           const struct package *user);
