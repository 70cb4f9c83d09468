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
#include <stdlib.h>

struct demand {
    bool is_forced, came_with_program;
    unsigned tables;
};

/* Past the loader itself, the list needs a lock. Whatever brought the shim before that is before it
 * too. */
static bool note_demand(const struct loaded_object *loaded, void *context)
{
    struct demand *demand = context;
    if (loaded->object.base == _r_debug.r_ldbase)
        return demand->came_with_program && !demand->is_forced;
    if (demand->is_forced || object_links_shim(&loaded->object))
        demand->tables |= object_needed_tables(&loaded->object);
    return false;
}

static bool note_earlier_library(const struct loaded_object *loaded, void *paths)
{
    enum table table =
        loaded->is_self || loaded->is_program ? TABLE_NONE : object_table(&loaded->object);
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
    /* A bad value is told of only to a process that uses the shim. */
    int load_time = setting_parse(SETTING_LOAD, secure_getenv(setting_variable(SETTING_LOAD)));
    struct demand demand = {load_time == LOAD_EAGER, loaded_shim_came_with_program(), 0};
    loaded_each(note_demand, &demand);
    if (demand.tables)
        fork_gate_watch_forks();
    if (demand.is_forced || (demand.tables && config_load_time() != LOAD_LAZY &&
                             (demand.came_with_program || shim_was_loaded_at_start()))) {
        for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
            if (demand.tables & 1U << table)
                library_path(table);
        /* Where only a runtime needs the driver, that runtime's path counts in the search. */
        library_path(TABLE_DRIVER);
    }
    if (demand.is_forced)
        decompressors_keep_open();
    errno = saved_errno;
}
