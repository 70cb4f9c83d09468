#include "dispatch/next_use.h"

#include "dispatch/slots.h"
#include "dispatch/target.h"

#include <errno.h>
#include <stdatomic.h>

static _Atomic(void (*)(void)) requested_work;
static atomic_uint requests, requests_done;
static atomic_bool has_bound_slots;

void next_use_request(void (*work)(void))
{
    atomic_store_explicit(&requested_work, work, memory_order_relaxed);
    requests++;
    if (!has_bound_slots || !atomic_exchange(&has_bound_slots, false))
        return;
    for (unsigned slot = DRIVER_FUNCTIONS; slot < SLOT_COUNT; slot++)
        slots[slot] = slot_thunk(slot);
}

void next_use_arrive(enum table table, enum function function)
{
    /* A preloaded tool may call the runtime from inside the work. */
    static _Thread_local bool is_working;
    unsigned wanted = requests;
    if (wanted == requests_done || !runtime_call_uses_driver(table, function) || is_working)
        return;
    int saved_errno = errno;
    is_working = true;
    requested_work();
    is_working = false;
    requests_done = wanted;
    errno = saved_errno;
}

bool next_use_allows_binding(enum table table, enum function function)
{
    if (!runtime_call_uses_driver(table, function))
        return true;
    has_bound_slots = true;
    return requests == requests_done;
}
