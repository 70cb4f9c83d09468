/* Opens libraries by name and finds functions in them, as a static runtime does. Each step prints
 * the real path of the file in which it arrived, or "none".
 *
 *   open[=NAME]            the driver, or that library, for the steps that follow
 *   sym=FUNCTION           by dlsym
 *   lookup=NAME,VERSION    by cuGetProcAddress, which is itself looked up first
 *   call=NUMBER            what the last of those found, with that argument; prints its status
 *   start                  cuInit's status too
 *   differences=DRIVER     reads names, and prints those that dlsym finds elsewhere than in that
 *                          driver, and with "+" those that the driver lacks
 *   lookups=DRIVER         reads names, and prints those that are looked up differently there */
#include "../../shim/base/machine.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int lookup_type(const char *name, void **address, int version, uint64_t flags);
typedef void *dlsym_type(void *handle, const char *name);

static void *library, *found;

static const char *file_of(const void *address)
{
    static char path[PATH_MAX];
    Dl_info info;
    return address && dladdr(address, &info) && realpath(info.dli_fname, path) ? path : "none";
}

static void *look_up(dlsym_type *find, void *driver, const char *name, int version, int flags,
                     int *status)
{
    lookup_type *first = (lookup_type *)find(driver, "cuGetProcAddress");
    void *second = NULL, *address = NULL;
    *status = first ? first("cuGetProcAddress", &second, 11030, 0) : -1;
    if (second)
        *status = ((lookup_type *)second)(name, &address, version, flags);
    return address;
}

static void compare(const char *path, int by_lookup)
{
    void *real = dlopen(path, RTLD_NOW);
    dlsym_type *of_glibc = (dlsym_type *)dlvsym(RTLD_DEFAULT, "dlsym", ARCH_FIRST_GLIBC);
    for (char name[200]; scanf("%199s", name) == 1;) {
        int differs = !by_lookup && dlsym(library, name) != of_glibc(real, name), ours, theirs;
        for (int version = 11000; by_lookup && version <= 14000; version += 100)
            for (int flags = 0; flags <= 2; flags += 2)
                differs |= look_up(dlsym, library, name, version, flags, &ours) !=
                               look_up(of_glibc, real, name, version, flags, &theirs) ||
                           ours != theirs;
        if (differs)
            printf("%s%s\n", of_glibc(real, name) ? "" : "+", name);
    }
}

static void step(const char *verb, char *value)
{
    if (!strcmp(verb, "open")) {
        if (!(library = dlopen(value ? value : "libcuda.so.1", RTLD_NOW)))
            exit(printf("cannot open %s\n", value) > 0);
    } else if (!strcmp(verb, "sym")) {
        printf("%s: %s\n", value, file_of(found = dlsym(library, value)));
    } else if (!strcmp(verb, "lookup")) {
        const char *name = strsep(&value, ",");
        found = look_up(dlsym, library, name, (int)strtol(value, NULL, 10), 0, &(int){0});
        printf("%s: %s\n", name, file_of(found));
    } else if (!strcmp(verb, "call")) {
        printf("status %d\n",
               ((int (*)(void *, long, long))found)(&(void *){NULL}, strtol(value, NULL, 10), 0));
    } else if (!strcmp(verb, "start")) {
        int (*init)(unsigned) = (int (*)(unsigned))dlsym(library, "cuInit");
        printf("%s: %d\n", file_of((void *)init), init(0));
    } else {
        compare(value, !strcmp(verb, "lookups"));
    }
}

int main(int count, char **arguments)
{
    for (int at = 1; at < count; at++) {
        const char *verb = strsep(&arguments[at], "=");
        step(verb, arguments[at]);
    }
    return 0;
}
