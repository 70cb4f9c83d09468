#include "dispatch/bind.h"

#include "base/cuda_calls.h"
#include "dispatch/events.h"
#include "dispatch/implementations.h"
#include "dispatch/next_use.h"
#include "dispatch/route.h"
#include "dispatch/stub.h"
#include "dispatch/wrapping.h"
#include "find/definitions.h"
#include "find/library.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

entry bind_target(enum table table, enum function function)
{
    entry target = target_of(table, function);
    return target ? target : stub_call(table, function, NULL);
}

static int recording_cuInit(unsigned flags)
{
    return record_driver_start(library_handle(TABLE_DRIVER), FORWARD(TABLE_DRIVER, cuInit, flags));
}

static void bind(unsigned slot, enum table table, entry target)
{
    /* Fails where wrapping_start came in between, and that must stand. */
    atomic_compare_exchange_strong(&slots[slot], &(entry){slot_thunk(slot)}, target);
    if (!next_use_allows_binding(table, slot_function(slot)))
        slots[slot] = slot_thunk(slot);
}

entry bind_slot(unsigned slot, const void *caller)
{
    enum function function = slot_function(slot);
    enum table table =
        slot_table(slot) == TABLE_UNVERSIONED ? library_followed_table() : slot_table(slot);
    entry target = target_of(table, function);
    if (function == F_cudaGetDeviceCount && target == own_stub_of(function))
        stub_warn_of_unused_gpu(table);
    next_use_arrive(table, function);
    entry wrapper = wrapping_in_use(table, function);
    if (wrapper)
        target = wrapper;
    if (function == F_cuInit && record_is_on() && library_path(TABLE_DRIVER) && target)
        target = (entry)recording_cuInit;

    if (log_threshold() == LOG_TRACE)
        log_line(LOG_TRACE, "thread %ld: %s %s", syscall(SYS_gettid), function_name(function),
                 route_name(route_of(table, function)));
    else if (target && table != TABLE_NONE && final_targets[slot_index(table, function)])
        bind(slot, table, target);
    return target ? target : stub_call(table, function, caller);
}

/* Exported as cudashim_private_entry. */
entry entry_for_stand_in(int major, const char *name)
{
    enum table table = table_of_major(major);
    enum function function = function_find(name);
    if (function == FUNCTION_COUNT || table == TABLE_NONE || !function_since(table, function))
        return stub_for_unknown_name(table, name);
    /* A tool or a lazy loader behind the shim may reach "the real function" by the stand-in. */
    if (loaded_interposer(function) && route_of(table, function) == CUDASHIM_ROUTE_FORWARDED)
        return library_symbol(table, function);
    if (route_of(table, function) == CUDASHIM_ROUTE_STUB &&
        loaded_other_definition(table, function, false))
        return own_target(table, function) ? own_target(table, function)
                                           : stub_call(table, function, NULL);
    return slot_entry(table, function);
}
