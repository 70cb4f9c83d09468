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
};

/* The package that a file lies in or is, or NULL. NAME.libs counts as part of NAME. */
struct package *package_of(const char *path);
/* For an extension module that lies in no site: its directory is taken for one. */
struct package *package_alone(const char *path);

/* Whether one distribution is likely to have both, as with cupy and cupy_backends. */
bool packages_are_kin(const struct package *one, const struct package *other);

/* What the wheel's command knows: its interpreter, and the directories of sys.path. */
void python_set_interpreter(const char *path);
void python_add_site(const char *path);

/* Those, or else the sites of the active virtual or conda environment. */
const struct list *active_sites(void);

/* NULL if there is none. */
const char *site_interpreter(const struct site *site);

/* Where its packages keep libraries. */
const struct list *site_library_directories(struct site *site);

/* The name under which an extension in that package is imported, such as "torch._C". */
const char *module_at(const struct package *package, const char *path);
