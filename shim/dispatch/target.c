#include "dispatch/target.h"

#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "find/library.h"
#include "find/loaded.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

static long return_zero(void)
{
    return 0;
}

/* The stub of a probe or a registration call needs nothing more. */
static entry stub_if_silent(enum function function)
{
    if (!(function_facts[function].flags & FUNCTION_SILENT))
        return NULL;
    return own_stub_of(function) ? own_stub_of(function) : (entry)return_zero;
}

static entry forwarding_target(enum table table, enum function function)
{
    entry tool = loaded_interposer(function);
    if (!tool)
        return library_symbol(table, function);
    library_make_global(table);
    return tool;
}

static entry find_target(enum table table, enum function function, enum cudashim_route route)
{
    if (route == CUDASHIM_ROUTE_FORWARDED)
        return forwarding_target(table, function);
    if (route == CUDASHIM_ROUTE_STUB)
        return stub_if_silent(function);
    /* A runtime function is emulated by its bridge, over an emulated twin. */
    bool emulates = route == CUDASHIM_ROUTE_EMULATED && table == TABLE_DRIVER;
    return emulates ? emulation_of(function) : bridge_of(table, function);
}

entry target_of(enum table table, enum function function)
{
    static _Atomic(entry) targets[SLOT_COUNT];
    _Atomic(entry) *known = &targets[slot_index(table, function)];
    entry target = *known;
    if (target)
        return target;

    int saved_errno = errno;
    /* The runtime opens the driver by SONAME, so it shares the one that is opened first. It does
     * not need one to register kernels, which happens before main. */
    const char *name = function_name(function);
    if (table != TABLE_NONE && !strstr(name, "cudaRegister") && library_path(table))
        library_path(TABLE_DRIVER);
    enum cudashim_route route = route_of(table, function);
    target = find_target(table, function, route);
    if (target && !atomic_exchange(known, target))
        log_line(LOG_INFO, "%s: %s (CUDA %s)", name, route_name(route), table_label(table));
    errno = saved_errno;
    return target;
}
