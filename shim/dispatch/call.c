#include "dispatch/call.h"

#include "dispatch/route.h"
#include "dispatch/target.h"
#include "find/library.h"

static int return_not_supported(void)
{
    return STATUS_NOT_SUPPORTED;
}

entry call_target(enum table table, enum function function)
{
    static _Atomic(entry) call_targets[SLOT_COUNT];
    entry known = call_targets[slot_index(table, function)];
    if (known)
        return known;
    bool is_served = route_of(table, function) != CUDASHIM_ROUTE_STUB;
    entry target = is_served ? own_target(table, function) : NULL;
    target = target ? target : (entry)return_not_supported;
    if (library_is_pinned(table))
        call_targets[slot_index(table, function)] = target;
    return target;
}
