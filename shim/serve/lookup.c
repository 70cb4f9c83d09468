/* A lookup is a probe: it gives what would serve a call, and never a stub that only fails.
 * The driver answers wherever the shim has nothing to add. symbols.list answers for what the shim
 * supplies, for a driver with no lookup, and under CUDASHIM_MAX_VERSION. */
#include "serve/lookup.h"

#include "dispatch/call.h"
#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/slots.h"
#include "dispatch/wrapping.h"
#include "find/definitions.h"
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
static enum function choose_variant(const char *name, unsigned version, uint64_t flags, int *result)
{
    enum function first = strchr(name, '_') ? FUNCTION_COUNT : function_find(name);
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

enum function lookup_variant(const char *name, int version, uint64_t flags)
{
    enum function chosen = choose_variant(name, version, flags, &(int){0});
    bool is_known = chosen != FUNCTION_COUNT && flags <= LOOKUP_ALL_FLAGS &&
                    version <= NEWEST_RELEASE && library_version(TABLE_DRIVER) <= NEWEST_RELEASE;
    return is_known ? chosen : FUNCTION_COUNT;
}

static void *address_of(enum function function)
{
    bool is_direct = route_of(TABLE_DRIVER, function) == CUDASHIM_ROUTE_FORWARDED &&
                     !wrap_groups_of(TABLE_DRIVER, function);
    return (void *)(is_direct ? library_symbol : slot_entry)(TABLE_DRIVER, function);
}

/* A tool behind the shim keeps the real function, or its call would come back to it. */
int lookup_prefer_wrapper(int status, const char *name, void **address)
{
    if (status || !name || !address)
        return status;
    for (enum function variant = function_find(name);
         function_is_driver(variant) && !strncmp(function_name(variant), name, strlen(name));
         variant++)
        if (wrapping_in_use(TABLE_DRIVER, variant) &&
            *address == (void *)library_symbol(TABLE_DRIVER, variant) &&
            !loaded_interposer(variant))
            *address = (void *)slot_entry(TABLE_DRIVER, variant);
    return status;
}

int lookup_newest_version(void)
{
    enum { REFUSES_LATER_VERSIONS = 13000 };
    int driver = library_version(TABLE_DRIVER);
    return driver >= REFUSES_LATER_VERSIONS ? driver : NEWEST_RELEASE;
}

static bool is_forwarded(enum function lookup)
{
    return route_of(TABLE_DRIVER, lookup) == CUDASHIM_ROUTE_FORWARDED;
}

static bool can_ask_driver(void)
{
    return is_forwarded(F_cuGetProcAddress) && config_max_version() == NO_MAX_VERSION;
}

/* Drivers of CUDA 11 have only the first form, which does not say why a name is missing. For them,
 * *result comes in as what the list says. */
static int ask_driver(const char *name, void **address, int version, uint64_t flags, int *result)
{
    if (result && is_forwarded(F_cuGetProcAddress_v2))
        return DRIVER(cuGetProcAddress_v2, name, address, version, flags, result);
    int status = DRIVER(cuGetProcAddress, name, address, version, flags);
    if (!result || (status && status != STATUS_NOT_FOUND))
        return status;
    if (status && address)
        *address = NULL;
    if (!status || *result == LOOKUP_FOUND)
        *result = status ? LOOKUP_NO_SUCH_NAME : LOOKUP_FOUND;
    return STATUS_SUCCESS;
}

int lookup_function(const char *name, void **address, int version, uint64_t flags, int *result)
{
    bool is_valid = name && address && flags <= LOOKUP_ALL_FLAGS;
    int outcome = LOOKUP_NO_SUCH_NAME;
    enum function chosen =
        is_valid ? choose_variant(name, version, flags, &outcome) : FUNCTION_COUNT;

    /* A release that the list does not know may have added a variant with other arguments. */
    bool is_listed = version <= NEWEST_RELEASE;
    bool is_own = is_listed && chosen != FUNCTION_COUNT && !is_forwarded(chosen);
    if (!is_own && can_ask_driver()) {
        if (result && is_valid && !is_forwarded(F_cuGetProcAddress_v2))
            *result = outcome;
        return lookup_prefer_wrapper(ask_driver(name, address, version, flags, result), name,
                                     address);
    }

    if (!is_valid ||
        (library_path(TABLE_DRIVER) && (!is_listed || version > lookup_newest_version())))
        return STATUS_INVALID_VALUE;
    if (chosen == FUNCTION_COUNT && !result)
        return STATUS_NOT_FOUND;
    *address = chosen == FUNCTION_COUNT ? NULL : address_of(chosen);
    if (result)
        *result = outcome;
    return STATUS_SUCCESS;
}

int bridge_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    return lookup_function(name, address, version, flags, NULL);
}

int bridge_cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags,
                               int *result)
{
    return lookup_function(name, address, version, flags, result ? result : &(int){0});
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
