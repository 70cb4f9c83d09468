/* Makes the lookups of tests/fakes/facade.c agree with its exports, as an old driver's do. A CUDA
 * 12 runtime finds every function by a lookup. With FACADE_VERSION it reports that version too, so
 * a runtime of a later major gives error 35. */
#include "base/cuda_calls.h"
#include "dispatch/slots.h"

#include <dlfcn.h>

entry facade_bind_slot(unsigned slot, const void *caller);
entry bind_slot(unsigned slot, const void *caller);

static cuGetProcAddress_v2_type *real_lookup;

static int look_up(const char *name, void **address, int version, uint64_t flags, int *result)
{
    Dl_info own, found;
    int status = real_lookup(name, address, version, flags, result);
    if (status || !*address || !dladdr(*address, &found) || !found.dli_sname ||
        !dladdr(&real_lookup, &own))
        return status;
    *address = dlsym(dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD), found.dli_sname);
    if (result)
        *result = !*address;
    return status;
}

#ifdef FACADE_VERSION
static int old_version(int *version)
{
    *version = FACADE_VERSION;
    return 0;
}
#endif

entry bind_slot(unsigned slot, const void *caller)
{
    entry target = facade_bind_slot(slot, caller);
#ifdef FACADE_VERSION
    if (slot == F_cuDriverGetVersion) {
        slots[slot] = (entry)old_version;
        return (entry)old_version;
    }
#endif
    if (slot != F_cuGetProcAddress_v2)
        return target;
    real_lookup = (cuGetProcAddress_v2_type *)target;
    slots[slot] = (entry)look_up;
    return (entry)look_up;
}
