/* Which driver a program gets from the loader, and which one `run` gives it. A driver is tried only
 * where there is another to choose. Nothing here changes the environment. */
#pragma once

#include "cli/machine/dependencies.h"
#include "cli/machine/drivers.h"

struct driver_choice {
    const char *picked;          /* the loader's libcuda.so.1, whatever it is; NULL for none */
    const struct driver *first;  /* that one if it is real, or else the shim's; NULL for none */
    int first_status;            /* why `first` cannot start; 0 if it can, or was not tried */
    const struct driver *chosen; /* NULL for none */
    const char *remark;          /* the line that `run` prints, or NULL */
};

/* `loaded` is from dependencies_of. */
struct driver_choice choose_driver(const struct list *loaded, bool wants_compat);

/* The object whose run path the loader follows when the program comes to open the driver. */
const struct dependency *driver_opener(const struct list *loaded);
