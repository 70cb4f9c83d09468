/* What the linker sees as libdl.so.2 and libpthread.so.0: names and versions, with no code.
 * glibc 2.34 moved these functions into libc under a new version. Linked with this, a library asks
 * for each by its first version and from its first home, which every glibc grants. */
#include "base/machine.h"

#define FUNCTION(name, version)                                                                    \
    __attribute__((visibility("default"))) void stub_##name(void)                                  \
    {                                                                                              \
    }                                                                                              \
    __asm__(".symver stub_" #name ", " #name "@@" version);
#define FIRST(name) FUNCTION(name, ARCH_FIRST_GLIBC)

#ifdef LIBDL
FIRST(dlclose)
FIRST(dlerror)
FIRST(dlopen)
FIRST(dlsym)
FIRST(dlvsym)
FIRST(dladdr)
FUNCTION(dladdr1, ARCH_DLINFO_GLIBC)
FUNCTION(dlinfo, ARCH_DLINFO_GLIBC)

/* The shim refers to these two weakly. With a version, even a weak reference stops an older loader.
 */
__attribute__((visibility("default"))) char __libc_single_threaded;
__attribute__((visibility("default"))) void __x86_get_cpuid_feature_leaf(void)
{
}
#else
FIRST(pthread_create)
FIRST(pthread_detach)
FIRST(pthread_join)
FIRST(pthread_mutex_timedlock)
FIRST(pthread_mutex_trylock)
FIRST(pthread_once)
FIRST(pthread_rwlock_init)
FIRST(pthread_rwlock_timedrdlock)
FIRST(pthread_rwlock_timedwrlock)
FIRST(pthread_rwlock_unlock)
FIRST(pthread_sigmask)
#endif
