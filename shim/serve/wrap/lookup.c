/* A lookup must give what a direct call would reach: a wrapper, an emulation, or nothing. */
#include "serve/lookup.h"
#include "dispatch/bind.h"
#include "dispatch/call.h"
#include "dispatch/implementations.h"
#include "dispatch/last_error.h"
#include "dispatch/route.h"
#include "dispatch/wrapping.h"

/* Then the routes differ from what the driver has, and the shim may have to answer lookups itself.
 */
static bool has_own_routes(void)
{
    return config_fallback() == FALLBACK_EMULATE || config_max_version() != NO_MAX_VERSION;
}

/* A lookup is wrapped for the sake of the other wrappers, not for its own. */
static bool is_wrapped_for_itself(enum function function)
{
    return wrap_groups_of(TABLE_DRIVER, function) & ~(1U << WRAP_LOOKUP) &&
           wrapping_in_use(TABLE_DRIVER, function);
}

bool lookup_needs_wrapper(enum table table, enum function function)
{
    (void)table;
    (void)function;
    bool is_needed = has_own_routes();
    for (enum function other = 0; function_is_driver(other) && !is_needed; other++)
        is_needed = is_wrapped_for_itself(other);
    return is_needed;
}

int wrap_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    if (has_own_routes())
        return bridge_cuGetProcAddress(name, address, version, flags);
    return lookup_prefer_wrapper(
        FORWARD(TABLE_DRIVER, cuGetProcAddress, name, address, version, flags), name, address);
}

int wrap_cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags,
                             int *result)
{
    if (has_own_routes())
        return bridge_cuGetProcAddress_v2(name, address, version, flags, result);
    return lookup_prefer_wrapper(
        FORWARD(TABLE_DRIVER, cuGetProcAddress_v2, name, address, version, flags, result), name,
        address);
}

/* The runtime asks with its own version, so it misses what a later release of its major added. */
static int look_up(enum table table, enum function form, const char *name, void **address,
                   uint64_t flags, int *result)
{
    __typeof__(&bridge_cudaGetDriverEntryPoint) bridge = form == F_cudaGetDriverEntryPoint
                                                             ? bridge_cudaGetDriverEntryPoint
                                                             : bridge_cudaGetDriverEntryPoint_ptsz;
    if (has_own_routes())
        return bridge(table, name, address, flags, result);
    int earlier_error = FUNCTION(table, cudaPeekAtLastError)();
    int status =
        ((cudaGetDriverEntryPoint_type *)bind_target(table, form))(name, address, flags, result);
    bool is_missing = status ? status == STATUS_NOT_FOUND : !*address;
    if (!is_missing || !newer_needs_wrapper(table, form))
        return lookup_prefer_wrapper(status, name, address);
    last_error_restore(table, earlier_error);
    return bridge(table, name, address, flags, result);
}

int wrap_cudaGetDriverEntryPoint(enum table table, const char *name, void **address, uint64_t flags,
                                 int *result)
{
    return look_up(table, F_cudaGetDriverEntryPoint, name, address, flags, result);
}

int wrap_cudaGetDriverEntryPoint_ptsz(enum table table, const char *name, void **address,
                                      uint64_t flags, int *result)
{
    return look_up(table, F_cudaGetDriverEntryPoint_ptsz, name, address, flags, result);
}

int wrap_cudaGetDriverEntryPointByVersion(enum table table, const char *name, void **address,
                                          unsigned version, uint64_t flags, int *result)
{
    if (has_own_routes())
        return bridge_cudaGetDriverEntryPointByVersion(table, name, address, version, flags,
                                                       result);
    return lookup_prefer_wrapper(
        FORWARD(table, cudaGetDriverEntryPointByVersion, name, address, version, flags, result),
        name, address);
}

int wrap_cudaGetDriverEntryPointByVersion_ptsz(enum table table, const char *name, void **address,
                                               unsigned version, uint64_t flags, int *result)
{
    if (has_own_routes())
        return bridge_cudaGetDriverEntryPointByVersion_ptsz(table, name, address, version, flags,
                                                            result);
    return lookup_prefer_wrapper(FORWARD(table, cudaGetDriverEntryPointByVersion_ptsz, name,
                                         address, version, flags, result),
                                 name, address);
}
