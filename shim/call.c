#include "call.h"

#include "bind.h"
#include "route.h"

static int return_not_supported(void)
{
    return STATUS_NOT_SUPPORTED;
}

word_function call_target(enum table table, enum function function)
{
    bool is_served = route_of(table, function) != CUDASHIM_ROUTE_STUB;
    return (word_function)(is_served ? bind_target(table, function) : (entry)return_not_supported);
}
