/* The shim's side of a front. NVIDIA's own libraries call through one, so it only ever adds to what
 * the driver has: CUDASHIM_MAX_VERSION hides nothing here, and nothing is a stub. */
#include "base/cuda_calls.h"
#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/slots.h"
#include "dispatch/wrapping.h"
#include "entries/front.h"
#include "find/definitions.h"
#include "find/library.h"
#include "serve/lookup.h"

#include <string.h>

static bool is_emulated(enum function function)
{
    return function_facts[function].flags & FUNCTION_EMULATED &&
           route_of(TABLE_DRIVER, function) == CUDASHIM_ROUTE_EMULATED &&
           !library_symbol(TABLE_DRIVER, function);
}

/* Emulated pools also answer for a device attribute, and must see plain allocations. */
static bool must_be_seen(enum function function)
{
    if (is_front_function(function))
        return wrapping_in_use(TABLE_DRIVER, function);
    return wrap_groups_of(TABLE_DRIVER, function) && is_emulated(F_cuMemAllocAsync) &&
           route_of(TABLE_DRIVER, function) == CUDASHIM_ROUTE_FORWARDED;
}

static entry replacement_of(enum function function);

/* The variants of a function follow it in the table. */
static bool is_variant(enum function variant, const char *name)
{
    return function_is_driver(variant) && !strncmp(function_name(variant), name, strlen(name));
}

/* The driver has chosen the variant, or has found none. */
static int amend_lookup(int status, const char *name, void **address, int version, uint64_t flags,
                        int *result)
{
    if (!name || !address)
        return status;
    void *found = status == STATUS_SUCCESS ? *address : NULL, *served = NULL;
    if (!found && config_fallback() == FALLBACK_EMULATE)
        lookup_function(name, &served, version, flags, NULL);

    for (enum function variant = function_find(name); is_variant(variant, name); variant++) {
        if (served == (void *)slot_entry(TABLE_DRIVER, variant) && is_emulated(variant)) {
            *address = served;
            if (result)
                *result = LOOKUP_FOUND;
            return STATUS_SUCCESS;
        }
        entry replacement = found ? replacement_of(variant) : NULL;
        if (replacement && found == (void *)library_symbol(TABLE_DRIVER, variant))
            *address = (void *)replacement;
    }
    return status;
}

#define REAL(name) ((name##_type *)library_symbol(TABLE_DRIVER, F_##name))

static int front_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    return amend_lookup(REAL(cuGetProcAddress)(name, address, version, flags), name, address,
                        version, flags, NULL);
}

static int front_cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags,
                                     int *result)
{
    return amend_lookup(REAL(cuGetProcAddress_v2)(name, address, version, flags, result), name,
                        address, version, flags, result);
}

/* For a function that the driver has; NULL where its own will do. A tool behind the shim takes what
 * the front gives for the real function, so the shim's would lead its call back to it. */
static entry replacement_of(enum function function)
{
    if (function == F_cuGetProcAddress)
        return (entry)front_cuGetProcAddress;
    if (function == F_cuGetProcAddress_v2)
        return (entry)front_cuGetProcAddress_v2;
    return must_be_seen(function) && !loaded_interposer(function)
               ? slot_entry(TABLE_DRIVER, function)
               : NULL;
}

__asm__(".symver entry_for_front, cudashim_private_front_entry@@CUDASHIM_PRIVATE");
__attribute__((visibility("default"))) entry entry_for_front(const char *name, entry real)
{
    enum function function = function_find(name);
    /* The shim may be on another driver, which this process's CUDASHIM_DRIVER names. */
    if (!function_is_driver(function) || real != library_symbol(TABLE_DRIVER, function))
        return real;
    if (!real)
        return slot_entry(TABLE_DRIVER, function);
    entry replacement = replacement_of(function);
    return replacement ? replacement : real;
}
