/* A library that is built on a new glibc calls functions that an old one lacks, and would stop
 * every program that it is preloaded into there. These take their places, within the library alone,
 * and call what glibc 2.17 has. No header is included, since each would declare them its own way.
 */
#include "base/machine.h"

#define OLD(name) __asm__(".symver old_" #name ", " #name "@" ARCH_FIRST_GLIBC)

int old___xstat(int version, const char *path, void *status);
int old___lxstat(int version, const char *path, void *status);
int old___fxstat(int version, int descriptor, void *status);
int old___fxstatat(int version, int directory, const char *path, void *status, int flags);
int old_glob(const char *pattern, int flags, void *on_error, void *found);
long old_strtol(const char *text, char **end, int base);
unsigned long long old_strtoull(const char *text, char **end, int base);
OLD(__xstat);
OLD(__lxstat);
OLD(__fxstat);
__asm__(".symver old___fxstatat, __fxstatat@" ARCH_FXSTATAT_GLIBC);
OLD(glob);
OLD(strtol);
OLD(strtoull);

/* These four came with 2.33. */
int stat(const char *path, void *status)
{
    return old___xstat(ARCH_STAT_VERSION, path, status);
}

int lstat(const char *path, void *status)
{
    return old___lxstat(ARCH_STAT_VERSION, path, status);
}

int fstat(int descriptor, void *status)
{
    return old___fxstat(ARCH_STAT_VERSION, descriptor, status);
}

int fstatat(int directory, const char *path, void *status, int flags)
{
    return old___fxstatat(ARCH_STAT_VERSION, directory, path, status, flags);
}

/* Before 2.28 this is in an archive of libpthread's, which the stub of that library lacks. The shim
 * is never unloaded, so its handlers need no owner. */
int __register_atfork(void (*before)(void), void (*parent)(void), void (*child)(void), void *owner);
int pthread_atfork(void (*before)(void), void (*parent)(void), void (*child)(void))
{
    return __register_atfork(before, parent, child, 0);
}

/* 2.27 gave it a new version, for a flag that the shim does not use. */
int __wrap_glob(const char *pattern, int flags, void *on_error, void *found)
{
    return old_glob(pattern, flags, on_error, found);
}

/* From 2.38 the headers turn strtol and strtoull into these, which also read binary numbers. */
long __isoc23_strtol(const char *text, char **end, int base)
{
    return old_strtol(text, end, base);
}

unsigned long long __isoc23_strtoull(const char *text, char **end, int base)
{
    return old_strtoull(text, end, base);
}
