#include "dispatch/call.h"

#include "dispatch/route.h"
#include "dispatch/target.h"

_Atomic(entry) call_targets[SLOT_COUNT];

static int return_not_supported(void)
{
    return STATUS_NOT_SUPPORTED;
}

entry call_find_target(enum table table, enum function function)
{
    bool is_served = route_of(table, function) != CUDASHIM_ROUTE_STUB;
    entry target = is_served ? target_of(table, function) : (entry)return_not_supported;
    call_targets[slot_index(table, function)] = target;
    return target;
}
