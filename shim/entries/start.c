/* Opens the libraries at process start where the program was linked with the shim, as the loader
 * would have. Anywhere else it waits for the first call: LD_PRELOAD reaches every child process,
 * and a Python package must get the runtime that it ships. */
#include "base/config.h"
#include "find/fork_gate.h"
#include "find/library.h"
#include "find/loaded.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>

struct demand {
    bool forced;
    bool tables[LIBRARY_COUNT];
};

static bool note_demand(const struct loaded_object *loaded, void *context)
{
    struct demand *demand = context;
    const struct object *object = &loaded->object;
    if (!demand->forced &&
        (!object_needs_library(object, SHIM_SONAME) || object_is_stand_in(object)))
        return false;
    demand->tables[TABLE_DRIVER] = true;
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        demand->tables[table] |= object_needs_version(object, table_pinned_version(table)) ||
                                 object_needs_version(object, table_soname(table));
    return false;
}

/* An object that dlopen loads joins the global scope, if at all, after its constructors. */
static bool shim_was_loaded_at_start(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    bool found = program && dlsym(program, "cudashim_available");
    dlerror();
    return found;
}

__attribute__((constructor)) static void start(void)
{
    int saved_errno = errno;
    fork_gate_install();
    struct demand demand = {.forced = config_load_time() == LOAD_EAGER};
    if (config_load_time() != LOAD_LAZY)
        loaded_each(note_demand, &demand);
    if (demand.tables[TABLE_DRIVER] && (demand.forced || shim_was_loaded_at_start()))
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            if (demand.tables[table])
                library_path(table);
    errno = saved_errno;
}
