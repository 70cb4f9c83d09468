#include "dispatch/route.h"

#include "find/library.h"

#include <stdatomic.h>

static bool exports(const struct installation *installation, enum table table,
                    enum function function)
{
    int since = function_since(table, function);
    return since && since <= installation->max_version &&
           installation->has_function(installation, table, function);
}

static enum cudashim_route driver_route(const struct installation *installation,
                                        enum function function)
{
    unsigned flags = function_facts[function].flags;
    if (!installation->has_library(installation, TABLE_DRIVER))
        return CUDASHIM_ROUTE_STUB;
    if (exports(installation, TABLE_DRIVER, function))
        return CUDASHIM_ROUTE_FORWARDED;
    /* The lookups, whatever the fallback: NVIDIA's runtime fails on a stub of one. */
    if (flags & FUNCTION_BRIDGED)
        return CUDASHIM_ROUTE_BRIDGED;
    if (flags & FUNCTION_EMULATED && installation->fallback >= FALLBACK_EMULATE)
        return CUDASHIM_ROUTE_EMULATED;
    return CUDASHIM_ROUTE_STUB;
}

enum cudashim_route route_decide(const struct installation *installation, enum table table,
                                 enum function function)
{
    if (function_is_driver(function))
        return driver_route(installation, function);
    if (table_major(table) * 1000 > installation->max_version ||
        !installation->has_library(installation, table))
        return CUDASHIM_ROUTE_STUB;

    const struct function_facts *facts = &function_facts[function];
    bool exported = exports(installation, table, function);
    bool came_late = facts->since[table] % 1000 != 0;
    if (!(facts->flags & FUNCTION_BRIDGED) || !came_late || installation->fallback == FALLBACK_STUB)
        return exported ? CUDASHIM_ROUTE_FORWARDED : CUDASHIM_ROUTE_STUB;

    /* Over a driver that lacks the twin, the runtime's own function could only return 36. */
    enum cudashim_route twin = driver_route(installation, facts->needs);
    if (twin == CUDASHIM_ROUTE_EMULATED)
        return twin;
    if (exported)
        return CUDASHIM_ROUTE_FORWARDED;
    return twin == CUDASHIM_ROUTE_STUB ? twin : CUDASHIM_ROUTE_BRIDGED;
}

const char *route_name(enum cudashim_route route)
{
    static const char names[][10] = {"unknown", "forwarded", "bridged", "emulated", "stub"};
    return names[route];
}

static bool process_has_library(const struct installation *self, enum table table)
{
    (void)self;
    return library_path(table);
}

static bool process_has_function(const struct installation *self, enum table table,
                                 enum function function)
{
    (void)self;
    return library_symbol(table, function);
}

struct installation route_installation(void)
{
    return (struct installation){process_has_library, process_has_function, config_fallback(),
                                 config_max_version()};
}

enum cudashim_route route_of(enum table table, enum function function)
{
    static atomic_uchar routes[SLOT_COUNT];
    atomic_uchar *route = &routes[slot_index(table, function)];
    if (*route == CUDASHIM_ROUTE_UNKNOWN) {
        struct installation installation = route_installation();
        *route = route_decide(&installation, table, function);
    }
    return *route;
}
