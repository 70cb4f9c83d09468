#include "dispatch/next_use.h"

#include "dispatch/slots.h"

#include <errno.h>
#include <stdatomic.h>

static _Atomic(void (*)(void)) requested_work;
static atomic_uint requests, requests_done;
static atomic_bool has_bound_slots;

/* Every other function of NVIDIA's runtimes calls cuInit, even cudaGetLastError. */
static bool uses_driver(enum table table, enum function function)
{
    switch (function) {
    case F___cudaGetKernel:
    case F___cudaGetProcAddress:
    case F___cudaPopCallConfiguration:
    case F___cudaPushCallConfiguration:
    case F___cudaRegisterFatBinary:
    case F___cudaRegisterFatBinaryEnd:
    case F___cudaRegisterFunction:
    case F___cudaRegisterHostVar:
    case F___cudaRegisterManagedVar:
    case F___cudaRegisterSurface:
    case F___cudaRegisterTexture:
    case F___cudaRegisterUnifiedTable:
    case F___cudaRegisterVar:
    case F___cudaUnregisterFatBinary:
    case F_cudaCreateChannelDesc:
        return false;
    case F_cudaRuntimeGetVersion:
        return table == TABLE_11;
    default:
        return !function_is_driver(function);
    }
}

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
    if (wanted == requests_done || !uses_driver(table, function) || is_working)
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
    if (!uses_driver(table, function))
        return true;
    has_bound_slots = true;
    return requests == requests_done;
}
