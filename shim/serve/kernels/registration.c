/* Kernels that nvcc's host code registers with a shared runtime, before main.
 *
 * A runtime keeps the address of the wrapper, and reads it only in a later call. So it is given a
 * copy of the wrapper, and the copy is prepared, which may point it at a repaired image, just
 * before the next call that uses the driver. By then the GPUs are known, and from then on a copy is
 * prepared before the runtime gets it. */
#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/readable.h"
#include "dispatch/bind.h"
#include "dispatch/next_use.h"
#include "find/definitions.h"
#include "serve/kernels/lock.h"
#include "serve/kernels/pending.h"

#include <stdlib.h>

enum { PAGE_SHIFT = 12 };

static struct index records;

/* A runtime from 12.0 that calls the shim's dlsym has each image repaired as it loads it. So does
 * one behind a front, but to learn of that here would open the driver. */
bool registration_needs_wrapper(enum table table, enum function function)
{
    (void)function;
    return config_fallback() != FALLBACK_STUB &&
           (table == TABLE_11 || !loaded_runtimes_call_own_dlsym() ||
            loaded_interposer(F_cuLibraryLoadData));
}

/* The runtime would not fault on a bad pointer yet. Wrappers lie side by side. */
static bool is_wrapper(const struct fatbin_wrapper *wrapper)
{
    static _Atomic(uintptr_t) readable_page = UINTPTR_MAX;
    uintptr_t page = (uintptr_t)(wrapper + 1) >> PAGE_SHIFT;
    if ((uintptr_t)wrapper % _Alignof(struct fatbin_wrapper) ||
        (page != readable_page && !memory_is_readable(wrapper, sizeof *wrapper + 1)))
        return false;
    readable_page = page;
    return wrapper->magic == WRAPPER_MAGIC;
}

void **wrap___cudaRegisterFatBinary(enum table table, void *wrapper)
{
    struct record *record = is_wrapper(wrapper) ? malloc(sizeof *record) : NULL;
    if (record)
        *record = (struct record){.wrapper = *(struct fatbin_wrapper *)wrapper, .table = table};
    if (record && !prepare_at_once(record) && kernels_lock()) {
        pending_add(record);
        next_use_request(prepare_pending_images);
        kernels_unlock();
    }
    void **handle = FORWARD(table, __cudaRegisterFatBinary, record ? &record->wrapper : wrapper);
    if (record)
        locked_add(&records, &record->by_handle, handle);
    return handle;
}

void wrap___cudaUnregisterFatBinary(enum table table, void **handle)
{
    struct record *record = locked_take(&records, handle);
    if (record)
        pending_remove(record);
    FORWARD(table, __cudaUnregisterFatBinary, handle);
    if (record)
        free(record->repaired);
    free(record);
}
