#include "dispatch/target.h"

#include "dispatch/events.h"
#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "find/definitions.h"
#include "find/library.h"
#include "find/second_runtime.h"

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

/* Every other function of NVIDIA's runtimes calls cuInit, even cudaGetLastError. */
bool runtime_call_uses_driver(enum table table, enum function function)
{
    switch (function) {
    case F___cudaGetKernel:
    case F___cudaGetProcAddress:
    case F___cudaPopCallConfiguration:
    case F___cudaPushCallConfiguration:
    case F___cudaRegisterFatBinary:
    case F___cudaRegisterFatBinaryEnd:
    case F___cudaRegisterFunction:
    case F___cudaRegisterHostVar:
    case F___cudaRegisterManagedVar:
    case F___cudaRegisterSurface:
    case F___cudaRegisterTexture:
    case F___cudaRegisterUnifiedTable:
    case F___cudaRegisterVar:
    case F___cudaUnregisterFatBinary:
    case F_cudaCreateChannelDesc:
        return false;
    case F_cudaRuntimeGetVersion:
        return table == TABLE_11;
    default:
        return !function_is_driver(function);
    }
}

/* The runtime opens the driver by SONAME, so it shares the one that is opened first. */
static void open_libraries(enum table table, enum function function)
{
    if (strstr(function_name(function), "cudaRegister"))
        library_pin_if_loaded(table);
    else if (runtime_call_uses_driver(table, function) && library_path(table))
        library_open_if_absent(TABLE_DRIVER);
}

entry own_target(enum table table, enum function function)
{
    open_libraries(table, function);
    enum cudashim_route route = route_of(table, function);
    if (route == CUDASHIM_ROUTE_FORWARDED)
        return library_symbol(table, function);
    if (route == CUDASHIM_ROUTE_STUB)
        return stub_if_silent(function);
    /* A runtime function is emulated by its bridge, over an emulated twin. */
    bool emulates = route == CUDASHIM_ROUTE_EMULATED && table == TABLE_DRIVER;
    return emulates ? emulation_of(function) : bridge_of(table, function);
}

/* A stub is the last resort, unless the settings ask for it. */
static entry other_definition(enum table table, enum function function)
{
    if (function_since(table, function) > config_max_version())
        return NULL;
    return loaded_other_definition(table, function, table != TABLE_NONE && !config_paths(table));
}

static void record_first_call(enum table table, enum function function, enum cudashim_route route)
{
    if (table == TABLE_DRIVER || (table != TABLE_NONE && runtime_call_uses_driver(table, function)))
        record_libraries(table);
    if (route == CUDASHIM_ROUTE_BRIDGED || route == CUDASHIM_ROUTE_EMULATED)
        record_call(route == CUDASHIM_ROUTE_BRIDGED ? EVENT_BRIDGED : EVENT_EMULATED, table,
                    function);
}

_Atomic(entry) final_targets[SLOT_COUNT];

entry target_of(enum table table, enum function function)
{
    unsigned slot = slot_index(table, function);
    entry target = final_targets[slot];
    if (target)
        return target;

    int saved_errno = errno;
    target = own_target(table, function);
    enum cudashim_route route = route_of(table, function);
    entry other = route == CUDASHIM_ROUTE_STUB        ? other_definition(table, function)
                  : route == CUDASHIM_ROUTE_FORWARDED ? loaded_interposer(function)
                                                      : NULL;
    if (other && route == CUDASHIM_ROUTE_FORWARDED)
        library_make_global(table);
    /* What dlopen brought may go, and with no runtime, one may yet come. */
    bool may_change = route == CUDASHIM_ROUTE_STUB && (other || table == TABLE_NONE);
    target = other ? other : target;
    if (!may_change && library_is_pinned(table))
        final_targets[slot] = target;

    static atomic_bool was_seen[SLOT_COUNT];
    if (!atomic_exchange(&was_seen[slot], true)) {
        if (target && log_threshold() >= LOG_INFO) /* log_line has a large frame */
            log_line(LOG_INFO, "%s: %s (CUDA %s)", function_name(function),
                     other && may_change ? "left to another library" : route_name(route),
                     table_label(table));
        if (record_is_on() && !(other && may_change))
            record_first_call(table, function, route);
        if (table != TABLE_DRIVER)
            warn_of_second_runtime(table);
    }
    errno = saved_errno;
    return target;
}

void target_replace(enum table table, enum function function, entry target)
{
    final_targets[slot_index(table, function)] = target;
}
