/* Which driver a program gets from the loader, and which one `run` gives it. A driver is tried only
 * where there is another to choose. Nothing here changes the environment. */
#pragma once

#include "cli/machine/dependencies.h"
#include "cli/machine/drivers.h"

struct driver_choice {
    const struct driver *first;  /* the loader's if it is real, or else the shim's; NULL for none */
    const struct driver *chosen; /* NULL for none */
    const char *remark;          /* the line that `run` prints, or NULL */
    bool is_precaution; /* nothing shows that the program needs it, so the remark is no warning */
};

/* `loaded` is from dependencies_of. */
struct driver_choice choose_driver(const struct list *loaded, bool wants_compat);

/* Where the program's files do not show which CUDA it takes, as for Python or a shell, an installed
 * driver replaces one of an earlier major. Where they show a later major and no driver has it, the
 * remark says how to get one. */
void consider_installed_drivers(struct driver_choice *choice, const struct list *loaded);

/* The object whose run path the loader follows when the program comes to open the driver. */
const struct dependency *driver_opener(const struct list *loaded);

/* The oldest driver that serves the file's runtime and its imports under the shim, or 0. */
int driver_release_for(struct elf_file *file);
