#include "dispatch/wrapping.h"

#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/slots.h"
#include "find/library.h"

#include <stdatomic.h>
#include <stddef.h>

_Static_assert(WRAP_GROUP_COUNT <= 32, "groups are bits of an unsigned");

static atomic_uint started_groups[TABLE_COUNT];

entry wrapping_in_use(enum table table, enum function function)
{
    unsigned groups = wrap_groups_of(table, function);
    if (groups & started_groups[table])
        return wrapper_of(table, function);
    /* A bridge does by itself what other wrappers add, but it does not repair an image. */
    enum cudashim_route route = groups ? route_of(table, function) : CUDASHIM_ROUTE_STUB;
    if (route != CUDASHIM_ROUTE_FORWARDED &&
        !(route == CUDASHIM_ROUTE_BRIDGED && groups & 1U << WRAP_IMAGES))
        return NULL;
    for (enum wrap_group group = 0; group < WRAP_GROUP_COUNT; group++)
        if (groups & 1U << group && group_asks_for(group, table, function))
            return wrapper_of(table, function);
    return NULL;
}

void wrapping_start(enum table table, enum wrap_group group)
{
    /* Set only after the slots are: no thread may go on while another is half way through. */
    static atomic_uint swapped_groups[TABLE_COUNT];
    if (swapped_groups[table] & 1U << group)
        return;
    started_groups[table] |= 1U << group;
    for (enum function function = 0; function < FUNCTION_COUNT; function++) {
        if (!(wrap_groups_of(table, function) & 1U << group) || log_threshold() == LOG_TRACE)
            continue;
        entry wrapper = wrapper_of(table, function);
        slots[slot_index(table, function)] = wrapper;
        if (table != TABLE_DRIVER && library_followed_table() == table)
            slots[slot_index(TABLE_UNVERSIONED, function)] = wrapper;
    }
    swapped_groups[table] |= 1U << group;
}
