/* A model of an old driver: an old release's names, forwarded to the real driver in FACADE_DRIVER.
 * It reports the real driver's version, because NVIDIA's runtime checks that against the driver. */
#include "dispatch/bind.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *driver;

__attribute__((constructor)) static void open_driver(void)
{
    const char *path = getenv("FACADE_DRIVER");
    if (!path || !(driver = dlopen(path, RTLD_NOW))) {
        fputs("facade: FACADE_DRIVER must name a real libcuda.so.1\n", stderr);
        abort();
    }
}

entry bind_slot(unsigned slot, const void *caller)
{
    (void)caller;
    entry target = (entry)dlsym(driver, function_name(slot_function(slot)));
    slots[slot] = target;
    return target;
}
