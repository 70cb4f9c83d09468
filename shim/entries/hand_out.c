/* NVIDIA's own libraries ask for functions this way too, so it only ever adds to what the driver
 * has: CUDASHIM_MAX_VERSION hides nothing here, and nothing is a stub. */
#include "entries/hand_out.h"

#include "base/cuda_calls.h"
#include "dispatch/events.h"
#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/slots.h"
#include "dispatch/target.h"
#include "dispatch/wrapping.h"
#include "entries/front.h"
#include "entries/sanitizers.h"
#include "entries/tools.h"
#include "find/definitions.h"
#include "find/library.h"
#include "serve/kernels/static_images.h"
#include "serve/lookup.h"

#include <stdatomic.h>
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

/* The variants of a function follow it in the table. */
static bool is_variant(enum function variant, const char *name)
{
    return function_is_driver(variant) && !strncmp(function_name(variant), name, strlen(name));
}

/* Which variant a lookup has found. A tool's address does not say, and then only the list can. */
static enum function variant_found(const char *name, entry found, int version, uint64_t flags)
{
    for (enum function variant = function_find(name); is_variant(variant, name); variant++)
        if (found == library_symbol(TABLE_DRIVER, variant))
            return variant;
    return lookup_variant(name, version, flags);
}

/* A tool's lookup may give the driver's own loader, though the tool defines that name too. Whoever
 * asked is then not the tool, and so can be sent through the wrapper and the tool's function. */
static entry as_if_of_tool(enum function lookup, enum function function, entry found)
{
    bool is_real_loader = tool_is_adopted(lookup) && is_front_function(function) &&
                          found == library_symbol(TABLE_DRIVER, function);
    entry of_tool = is_real_loader ? loaded_interposer(function) : NULL;
    return of_tool ? of_tool : found;
}

/* A runtime looks up some 500 functions as it starts, and two letters rule out nearly all of them.
 */
static bool may_have_wrapper(const char *found_name)
{
#define X(name)                                                                                    \
    (found_name[2] == #name[2] && found_name[3] == #name[3] && !strcmp(found_name, #name)) ||
    return FOR_EACH_FRONT_FUNCTION(X) X(cuInit) false;
#undef X
}

/* `caller` is NULL for the second form of the lookup. */
static int amend_lookup(int status, const char *name, void **address, int version, uint64_t flags,
                        int *result, const void *caller)
{
    /* To read the settings for each of those lookups would cost as much as all else here. */
    static atomic_bool only_wraps;
    if (!name || !address)
        return status;
    entry found = status == STATUS_SUCCESS ? (entry)*address : NULL;
    bool may_wrap = found && may_have_wrapper(name);
    if (!may_wrap && only_wraps)
        return status;
    only_wraps = !record_is_on() && config_fallback() != FALLBACK_EMULATE;
    if (record_is_on())
        record_lookup(library_handle(TABLE_DRIVER), name);
    if (!may_wrap && config_fallback() != FALLBACK_EMULATE)
        return status;
    enum function function =
        found ? variant_found(name, found, version, flags) : lookup_variant(name, version, flags);
    if (function == FUNCTION_COUNT)
        return status;
    sanitizer_checks_pause();
    found = as_if_of_tool(caller ? F_cuGetProcAddress : F_cuGetProcAddress_v2, function, found);
    entry given =
        hand_out(function, found, function == F_cuInit && caller && holds_static_images(caller));
    sanitizer_checks_resume();
    if (given == found)
        return status;
    *address = (void *)given;
    if (result)
        *result = LOOKUP_FOUND;
    return STATUS_SUCCESS;
}

#define PASS_ON(name, ...) ((name##_type *)tool_or_driver(F_##name))(__VA_ARGS__)

/* Runtime 11 uses this form of the lookup, and later runtimes the next. */
static int amending_cuGetProcAddress(const char *name, void **address, int version, uint64_t flags)
{
    return amend_lookup(PASS_ON(cuGetProcAddress, name, address, version, flags), name, address,
                        version, flags, NULL, __builtin_return_address(0));
}

static int amending_cuGetProcAddress_v2(const char *name, void **address, int version,
                                        uint64_t flags, int *result)
{
    return amend_lookup(PASS_ON(cuGetProcAddress_v2, name, address, version, flags, result), name,
                        address, version, flags, result, NULL);
}

static int recording_cuInit(unsigned flags)
{
    return record_driver_start(library_handle(TABLE_DRIVER), PASS_ON(cuInit, flags));
}

/* A runtime reads its images only after this call, and by then the GPUs are known. */
static int repairing_cuInit(unsigned flags)
{
    int status = recording_cuInit(flags);
    if (status == STATUS_SUCCESS)
        repair_static_images(__builtin_return_address(0));
    return status;
}

/* NULL where the shim need not see the calls. */
static entry wrapper_for(enum function function, bool is_for_static_images)
{
    if (function == F_cuGetProcAddress)
        return (entry)amending_cuGetProcAddress;
    if (function == F_cuGetProcAddress_v2)
        return (entry)amending_cuGetProcAddress_v2;
    if (function == F_cuInit && is_for_static_images)
        return (entry)repairing_cuInit;
    if (function == F_cuInit)
        return record_is_on() ? (entry)recording_cuInit : NULL;
    return must_be_seen(function) ? slot_entry(TABLE_DRIVER, function) : NULL;
}

entry hand_out(enum function function, entry found, bool is_for_static_images)
{
    entry exported = slot_entry(TABLE_DRIVER, function);
    if (!found)
        return is_emulated(function) ? exported : NULL;
    entry wrapper = wrapper_for(function, is_for_static_images);
    if (!wrapper || found == wrapper || found == exported)
        return found;
    /* The shim's export leads to a tool that defines the name too, and this may be that tool,
     * asking for the real function. */
    if (found == library_symbol(TABLE_DRIVER, function))
        return wrapper == exported && loaded_interposer(function) ? found : wrapper;
    if (!tool_adopt(function, found))
        return found;
    if (wrapper == exported)
        target_replace(TABLE_DRIVER, function, tool_or_driver(function));
    return wrapper;
}

__asm__(".symver entry_for_front, cudashim_private_front_entry@@CUDASHIM_PRIVATE");
__attribute__((visibility("default"))) entry entry_for_front(const char *name, entry real)
{
    enum function function = function_find(name);
    /* The shim may be on another driver, which this process's CUDASHIM_DRIVER names. */
    if (!function_is_driver(function) || real != library_symbol(TABLE_DRIVER, function))
        return real;
    return real ? hand_out(function, real, false) : slot_entry(TABLE_DRIVER, function);
}
