/* lookups [VERSION]: compares the shim's lookups, over a facade that lacks them, with the real
 * driver's behind it. It asks for versions up to that one, or to one release above the driver's. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cuDriverGetVersion(int *version);
int cuGetProcAddress(const char *name, void **address, int version, uint64_t flags);
int cuGetProcAddress_v2(const char *name, void **address, int version, uint64_t flags, int *result);

static const char *const names[] = {
#define X(name) #name,
#include "driver_names.h"
    "cuNoSuchFunction",
    "",
};

static void *driver;
static __typeof__(&cuGetProcAddress) real_v1;
static __typeof__(&cuGetProcAddress_v2) real_v2;

/* The shim gives the facade's entry, which has the name of the real function. */
static void *real_address(void *from_shim)
{
    Dl_info info;
    return from_shim && dladdr(from_shim, &info) ? dlsym(driver, info.dli_sname) : from_shim;
}

static int agrees(const char *name, int version, uint64_t flags)
{
    void *untouched = (void *)1, *real[2] = {untouched, untouched},
         *own[2] = {untouched, untouched};
    int real_result = real_v1(name, &real[0], version, flags);
    int own_result = cuGetProcAddress(name, &own[0], version, flags);
    int same = real_result == own_result && real[0] == real_address(own[0]);
    /* The second form came in 12.0. */
    if (same && real_v2)
        same = real_v2(name, &real[1], version, flags, &real_result) ==
                   cuGetProcAddress_v2(name, &own[1], version, flags, &own_result) &&
               real_result == own_result && own[0] == (own[1] ? own[1] : untouched) &&
               real[1] == real_address(own[1]);
    if (!same)
        printf("%s %d %d: the driver says %d, and the shim %d\n", name, version, (int)flags,
               real_result, own_result);
    return same;
}

int main(int count, char **arguments)
{
    int newest = 0, agreed = 0;
    cuDriverGetVersion(&newest);
    newest = count > 1 ? (int)strtol(arguments[1], NULL, 10) : newest + 10;
    driver = dlopen(getenv("FACADE_DRIVER"), RTLD_NOW);
    real_v1 = (__typeof__(real_v1))dlsym(driver, "cuGetProcAddress");
    real_v2 = (__typeof__(real_v2))dlsym(driver, "cuGetProcAddress_v2");
    for (size_t at = 0; at < sizeof names / sizeof *names; at++)
        for (int version = 0; version <= newest; version += version % 1000 < 90 ? 10 : 910)
            for (uint64_t flags = 0; flags <= 4; flags++)
                agreed += agrees(names[at], version, flags);
    printf("%d lookups agree\n", agreed);
    return 0;
}
