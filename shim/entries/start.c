/* Opens the libraries at process start where the program was linked with the shim, as the loader
 * would have. Anywhere else it waits for the first call: LD_PRELOAD reaches every child process,
 * and a Python package must get the runtime that it ships. */
#include "base/config.h"
#include "find/fork_gate.h"
#include "find/library.h"
#include "find/loaded.h"
#include "image/identify.h"
#include "serve/kernels/decompress.h"

#include <dlfcn.h>
#include <errno.h>

struct demand {
    bool forced, shim_is_permanent;
    unsigned tables;
};

static bool note_demand(const struct loaded_object *loaded, void *context)
{
    struct demand *demand = context;
    unsigned tables = object_needed_tables(&loaded->object);
    if (demand->forced || tables & NEEDS_SHIM)
        demand->tables |= tables;
    demand->shim_is_permanent |= loaded->is_self && loaded->is_permanent;
    return false;
}

static bool note_earlier_library(const struct loaded_object *loaded, void *paths)
{
    enum table table = loaded->is_self ? TABLE_NONE : object_table(&loaded->object);
    if (table != TABLE_NONE && !((const char **)paths)[table])
        ((const char **)paths)[table] = loaded->object.path;
    return loaded->is_self;
}

/* The loader runs constructors from the last object to the first, and does not know that the shim
 * calls NVIDIA's libraries. Opening one that is loaded runs its constructors now. */
static void start_earlier_libraries(void)
{
    const char *paths[LIBRARY_COUNT] = {0};
    loaded_each(note_earlier_library, (void *)paths);
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        if (paths[table])
            dlopen(paths[table], RTLD_LAZY | RTLD_NOLOAD);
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
    fork_gate_start();
    start_earlier_libraries();
    struct demand demand = {.forced = config_load_time() == LOAD_EAGER};
    loaded_each(note_demand, &demand);
    if (demand.tables)
        fork_gate_watch_forks();
    if (demand.forced || (demand.tables && config_load_time() != LOAD_LAZY &&
                          (demand.shim_is_permanent || shim_was_loaded_at_start()))) {
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            if (demand.tables & 1U << table)
                library_path(table);
        /* Where only a runtime needs the driver, that runtime's path counts in the search. */
        library_path(TABLE_DRIVER);
    }
    if (demand.forced)
        decompressors_keep_open();
    errno = saved_errno;
}
