#include "dispatch/call.h"

#include "dispatch/bind.h"
#include "dispatch/route.h"

_Atomic(word_function) call_targets[SLOT_COUNT];

static int return_not_supported(void)
{
    return STATUS_NOT_SUPPORTED;
}

word_function call_find_target(enum table table, enum function function)
{
    bool is_served = route_of(table, function) != CUDASHIM_ROUTE_STUB;
    entry target = is_served ? bind_target(table, function) : (entry)return_not_supported;
    call_targets[slot_index(table, function)] = (word_function)target;
    return (word_function)target;
}
