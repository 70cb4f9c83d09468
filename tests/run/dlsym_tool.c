/* A preloaded tool that takes over dlsym, as profilers do. It answers for the driver's lookup and
 * one loader with functions of its own, and prints TOOL, its name, as each is called.
 *
 * With CHAINS it passes other names to the next dlsym, and otherwise straight to glibc's. With
 * BY_NAME its loader calls whatever holds the name cuLibraryLoadData in the global scope. */
#include "../../shim/base/machine.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#ifndef TOOL
#define TOOL "the tool"
#endif

typedef void *dlsym_type(void *handle, const char *name);
typedef int any_function(const char *, void **, long, long, long, long, long, long);

static any_function *real_lookup, *real_load;

static dlsym_type *of_glibc(void)
{
    return (dlsym_type *)dlvsym(RTLD_NEXT, "dlsym", ARCH_FIRST_GLIBC);
}

static int load(const char *a, void **b, long c, long d, long e, long f, long g, long h)
{
    puts(TOOL " sees a load");
#ifdef BY_NAME
    real_load = (any_function *)of_glibc()(RTLD_DEFAULT, "cuLibraryLoadData");
#endif
    return real_load(a, b, c, d, e, f, g, h);
}

static int look_up(const char *name, void **address, long c, long d, long e, long f, long g, long h)
{
    int status = real_lookup(name, address, c, d, e, f, g, h);
    if (!strcmp(name, "cuLibraryLoadData") && *address != (void *)load) {
        real_load = (any_function *)*address;
        *address = (void *)load;
    }
    return status;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void *dlsym(void *restrict handle, const char *restrict name)
{
    dlsym_type *next = of_glibc();
#ifdef CHAINS
    next = (dlsym_type *)next(RTLD_NEXT, "dlsym");
#endif
    /* With -O2 this is a jump, so RTLD_NEXT keeps its caller. Otherwise a sanitizer that is loaded
     * after this tool would find its own functions. It asks for strcmp too, and cannot serve it
     * yet. */
    if (name[0] != 'c' || name[1] != 'u' || name[2] != 'G' ||
        strcmp(name, "cuGetProcAddress_v2") != 0)
        return next(handle, name);
    real_lookup = (any_function *)next(handle, name);
    return real_lookup ? (void *)look_up : NULL;
}
