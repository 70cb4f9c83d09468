/* Finds the dlsym that the shim's own hides: another tool's, or glibc's.
 *
 * A sanitizer or an allocator calls dlsym before any constructor, to learn where malloc and strlen
 * are. So this file calls nothing but the loader, and is never built with a sanitizer. */
#include "base/machine.h"

#include <dlfcn.h>
#include <stddef.h>

typedef void *dlsym_type(void *handle, const char *name);

_Atomic(dlsym_type *) next_dlsym;

static void *find_nothing(void *handle, const char *name)
{
    (void)handle;
    (void)name;
    return NULL;
}

dlsym_type *find_next_dlsym(void)
{
    /* Hooks have no version, so dlvsym passes them over. glibc comes before a shim that was opened
     * later, and then nothing is next. */
    dlsym_type *of_glibc = (dlsym_type *)dlvsym(RTLD_NEXT, "dlsym", ARCH_FIRST_GLIBC);
    dlsym_type *next = of_glibc ? (dlsym_type *)of_glibc(RTLD_NEXT, "dlsym")
                                : (dlsym_type *)dlvsym(RTLD_DEFAULT, "dlsym", ARCH_FIRST_GLIBC);
    next_dlsym = next;
    return next ? next : find_nothing;
}
