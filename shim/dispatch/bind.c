#include "dispatch/bind.h"

#include "dispatch/implementations.h"
#include "dispatch/route.h"
#include "dispatch/stub.h"
#include "find/library.h"
#include "find/loaded.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_uint wrapped_groups[TABLE_COUNT];

static entry forwarding_target(enum table table, enum function function)
{
    entry tool = loaded_interposer(function);
    if (!tool)
        return library_symbol(table, function);
    library_make_global(table);
    return tool;
}

/* NULL for a stub that must see every call. */
static entry find_target(enum table table, enum function function, enum cudashim_route route)
{
    if (route == CUDASHIM_ROUTE_FORWARDED)
        return forwarding_target(table, function);
    if (route == CUDASHIM_ROUTE_STUB)
        return stub_if_silent(function);
    /* A runtime function is emulated by its bridge, over an emulated twin. */
    bool emulates = route == CUDASHIM_ROUTE_EMULATED && table == TABLE_DRIVER;
    return emulates ? emulation_of(function) : bridge_of(function);
}

static entry lasting_target(enum table table, enum function function)
{
    static _Atomic(entry) targets[SLOT_COUNT];
    _Atomic(entry) *known = &targets[slot_index(table, function)];
    entry target = *known;
    if (target)
        return target;

    int saved_errno = errno;
    /* The runtime opens the driver by SONAME, so it shares the one that is opened first. It does
     * not need one to register kernels, which happens before main. */
    const char *name = function_name(function);
    if (table != TABLE_NONE && !strstr(name, "cudaRegister") && library_path(table))
        library_path(TABLE_DRIVER);
    enum cudashim_route route = route_of(table, function);
    target = find_target(table, function, route);
    if (target && !atomic_exchange(known, target))
        log_line(LOG_INFO, "%s: %s (CUDA %s)", name, route_name(route), table_label(table));
    errno = saved_errno;
    return target;
}

entry bind_target(enum table table, enum function function)
{
    entry target = lasting_target(table, function);
    return target ? target : stub_call(table, function, NULL);
}

static bool is_wrapped(enum table table, enum function function)
{
    enum wrap_group group = function_facts[function].wrap_group;
    if (!wrapper_of(table, function))
        return false;
    if (wrapped_groups[table] & 1U << group)
        return true;
    if (route_of(table, function) != CUDASHIM_ROUTE_FORWARDED)
        return false;
    if (group == WRAP_LOOKUP)
        return config_fallback() == FALLBACK_EMULATE || config_max_version() != NO_MAX_VERSION;
    return group == WRAP_CAPABILITY && capabilities_need_wrapping(table);
}

entry bind_slot(unsigned slot, const void *caller)
{
    entry thunk = slots[slot];
    enum function function = slot_function(slot);
    enum table table =
        slot_table(slot) == TABLE_UNVERSIONED ? library_followed_table() : slot_table(slot);
    entry target = lasting_target(table, function);
    if (is_wrapped(table, function))
        target = wrapper_of(table, function);

    if (config_log_level() == LOG_TRACE)
        log_line(LOG_TRACE, "thread %ld: %s %s", syscall(SYS_gettid), function_name(function),
                 route_name(route_of(table, function)));
    else if (target && table != TABLE_NONE)
        /* Fails only where bind_wrap came in between, and that must stand. */
        atomic_compare_exchange_strong(&slots[slot], &thunk, target);
    return target ? target : stub_call(table, function, caller);
}

void bind_wrap(enum table table, enum wrap_group group)
{
    /* Set only after the slots are: no thread may go on while another is half way through. */
    static atomic_uint swapped_groups[TABLE_COUNT];
    if (swapped_groups[table] & 1U << group)
        return;
    wrapped_groups[table] |= 1U << group;
    for (enum function function = 0; function < FUNCTION_COUNT; function++) {
        bool in_group = function_facts[function].wrap_group == group;
        entry wrapper = in_group ? wrapper_of(table, function) : NULL;
        if (!wrapper || config_log_level() == LOG_TRACE)
            continue;
        slots[slot_index(table, function)] = wrapper;
        if (table != TABLE_DRIVER && library_followed_table() == table)
            slots[slot_index(TABLE_UNVERSIONED, function)] = wrapper;
    }
    swapped_groups[table] |= 1U << group;
}

/* Exported as cudashim_private_entry. */
entry entry_for_stand_in(int major, const char *name)
{
    enum table table = table_of_major(major);
    enum function function = function_find(name);
    if (function == FUNCTION_COUNT || table == TABLE_NONE || !function_since(table, function))
        return stub_for_unknown_name(table, name);
    /* A tool behind the shim may reach "the real function" through the stand-in. */
    if (loaded_interposer(function) && route_of(table, function) == CUDASHIM_ROUTE_FORWARDED)
        return library_symbol(table, function);
    return slot_entry(table, function);
}
