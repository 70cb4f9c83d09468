/* Which driver a program gets from the loader, and which one `run` gives it. A driver is tried only
 * where there is another to choose. Nothing here changes the environment. */
#pragma once

#include "cli/machine/dependencies.h"
#include "cli/machine/drivers.h"

struct driver_choice {
    const struct driver *first;  /* the loader's if it is real, or else the shim's; NULL for none */
    const struct driver *chosen; /* NULL for none */
    const char *remark;          /* the line that `run` prints, or NULL */
};

/* `loaded` is from dependencies_of. */
struct driver_choice choose_driver(const struct list *loaded, bool wants_compat);

/* The object whose run path the loader follows when the program comes to open the driver. */
const struct dependency *driver_opener(const struct list *loaded);
