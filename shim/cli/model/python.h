/* Python's environments and packages, told from their directories. */
#pragma once

#include "cli/support/arena.h"

/* A directory of packages, such as site-packages. */
struct site {
    const char *path; /* with no links in it */
    struct map packages;
    struct list library_directories;
};

struct package {
    const char *name;
    struct site *site;
    struct list family;
};

/* The package that a file lies in or is, or NULL. NAME.libs counts as part of NAME. */
struct package *package_of(const char *path);
/* For an extension module that lies in no site: its directory is taken for one. */
struct package *package_alone(const char *path);

/* Whether one distribution installed both. */
bool packages_are_kin(struct package *one, const struct package *other);

/* Asks Python for its interpreter and its directories of packages. */
void python_learn_environment(void);
const char *python_interpreter(void);
void python_add_site(const char *path);

/* Those, or else the sites of the active virtual or conda environment. */
const struct list *active_sites(void);

/* NULL if there is none. */
const char *site_interpreter(const struct site *site);

/* Where its packages keep libraries. */
const struct list *site_library_directories(struct site *site);

/* The name under which an extension in that package is imported, such as "torch._C". */
const char *module_at(const struct package *package, const char *path);

/* Some wheels have a module for each Python, such as _core.cpython-39-x86_64-linux-gnu.so. This
 * gives the one for the Python of the file's site if there is one, and else the path itself. */
const char *build_for_own_python(const char *path);

/* One thing that an import does. The reader's imports.py explains each kind. */
struct import_event {
    enum import_event_kind { LOADS, MAY_LOAD, OPENS_FIRST, OPENS, OPENS_ANY } kind;
    const char *path;
    const char *library; /* "libcudart", for OPENS_FIRST and OPENS */
};

/* The events of importing two blank-separated lists of modules. `home`, which may be NULL, is
 * searched before the active sites. */
struct list python_imports(const struct site *home, const char *certain, const char *possible);
