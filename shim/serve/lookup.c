/* A lookup is a probe: it gives what would serve a call, and never a stub that only fails. */
#include "serve/lookup.h"

#include "base/cuda_calls.h"
#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/slots.h"
#include "find/library.h"

#include <string.h>

static bool is_variant_of(enum function function, const char *name)
{
    size_t length = strlen(name);
    return strcspn(function_name(function), "_") == length &&
           memcmp(function_name(function), name, length) == 0;
}

static bool is_per_thread(enum function function)
{
    return strstr(function_name(function), "_pt");
}

/* With no driver, the probes that report no device count as served. */
static bool is_served(enum function function)
{
    return route_of(TABLE_DRIVER, function) != CUDASHIM_ROUTE_STUB ||
           function_facts[function].flags & FUNCTION_SILENT;
}

/* Some variants answer to a version before the release that added them (cuLaunchHostFunc_v2 came
 * in 13.2 and answers to 13010). Where one is absent, that version still means what it did. */
static bool is_unknown_to(enum function variant, unsigned version)
{
    return (unsigned)function_since(TABLE_DRIVER, variant) > version && !is_served(variant);
}

/* The newest variant that `version` allows, or FUNCTION_COUNT with the reason in *result. An older
 * variant never stands in for a missing one: its arguments differ. */
static enum function choose_variant(enum function first, unsigned version, uint64_t flags,
                                    int *result)
{
    const char *name = function_name(first);
    enum function chosen = FUNCTION_COUNT, end = first;
    bool per_thread = false;
    for (; function_is_driver(end) && !strncmp(function_name(end), name, strlen(name)); end++)
        per_thread |=
            flags & LOOKUP_PER_THREAD_STREAM && is_variant_of(end, name) && is_per_thread(end);

    *result = LOOKUP_NO_SUCH_NAME;
    for (enum function variant = first; variant < end; variant++) {
        unsigned from = function_facts[variant].lookup_version;
        if (!from || !is_variant_of(variant, name) || is_per_thread(variant) != per_thread)
            continue;
        if (from > version && is_served(variant))
            *result = LOOKUP_VERSION_TOO_LOW;
        if (from <= version && !is_unknown_to(variant, version) &&
            (chosen == FUNCTION_COUNT || from > function_facts[chosen].lookup_version))
            chosen = variant;
    }
    if (chosen == FUNCTION_COUNT)
        return chosen;
    *result = is_served(chosen) ? LOOKUP_FOUND : LOOKUP_NO_SUCH_NAME;
    return *result == LOOKUP_FOUND ? chosen : FUNCTION_COUNT;
}

/* For a name that is newer than the list. */
static void *ask_driver(const char *name, int version, uint64_t flags)
{
    cuGetProcAddress_type *look_up =
        (cuGetProcAddress_type *)library_symbol(TABLE_DRIVER, F_cuGetProcAddress);
    void *address = NULL;
    if (look_up && config_max_version() == NO_MAX_VERSION)
        look_up(name, &address, version, flags);
    return address;
}

static void *address_of(enum function function)
{
    bool is_direct = route_of(TABLE_DRIVER, function) == CUDASHIM_ROUTE_FORWARDED &&
                     !wrap_groups_of(TABLE_DRIVER, function);
    return (void *)(is_direct ? library_symbol : slot_entry)(TABLE_DRIVER, function);
}

int lookup_function(const char *name, void **address, int version, uint64_t flags, int *result,
                    int newest_version)
{
    if (!name || !address || flags > (LOOKUP_LEGACY_STREAM | LOOKUP_PER_THREAD_STREAM))
        return STATUS_INVALID_VALUE;
    enum function first = strchr(name, '_') ? FUNCTION_COUNT : function_find(name);
    enum function chosen = FUNCTION_COUNT;
    int outcome = LOOKUP_NO_SUCH_NAME;
    if (function_is_driver(first))
        chosen = choose_variant(first, version, flags, &outcome);

    /* Emulation exists to go beyond the driver's version. */
    if (newest_version && version > newest_version &&
        (chosen == FUNCTION_COUNT || route_of(TABLE_DRIVER, chosen) != CUDASHIM_ROUTE_EMULATED))
        return STATUS_INVALID_VALUE;

    void *found = chosen == FUNCTION_COUNT ? NULL : address_of(chosen);
    if (first == FUNCTION_COUNT && (found = ask_driver(name, version, flags)))
        outcome = LOOKUP_FOUND;
    if (!found && !result)
        return STATUS_NOT_FOUND;
    *address = found;
    if (result)
        *result = outcome;
    return STATUS_SUCCESS;
}

int bridge_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    return lookup_function(name, address, version, flags, NULL, library_version(TABLE_DRIVER));
}

int bridge_cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags,
                               int *result)
{
    return lookup_function(name, address, version, flags, result ? result : &(int){0},
                           library_version(TABLE_DRIVER));
}

int stub_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    return bridge_cuGetProcAddress(name, address, version, flags);
}

int stub_cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags,
                             int *result)
{
    return bridge_cuGetProcAddress_v2(name, address, version, flags, result);
}
