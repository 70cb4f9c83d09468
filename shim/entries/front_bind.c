/* A front is a library named libcuda.so.1 that exports only the driver's lookups and code loaders,
 * and needs the real driver under another name. dlsym on its handle finds every other function in
 * that driver, so the shim reaches a runtime that is linked statically, and changes nothing else.
 *
 * It must not need the shim too, or dlsym would go on to find the shim's stubs. */
#include "base/status.h"
#include "dispatch/bind.h"
#include "entries/front.h"
#include "image/identify.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>

#pragma weak cudashim_private_front_entry

__attribute__((visibility("default"))) const char cudashim_private_front = 1;

static _Atomic(struct link_map *) driver;
static _Atomic(front_entry_type *) ask_shim;

/* By its real path: the shim looks for other libraries beside itself. */
static void *open_shim(void)
{
    Dl_info own;
    char *front = dladdr(&driver, &own) ? realpath(own.dli_fname, NULL) : NULL;
    char *path = NULL;
    void *shim = NULL;
    if (front && asprintf(&path, "%s/" SHIM_SONAME, dirname(dirname(dirname(front)))) > 0) {
        shim = dlopen(path, RTLD_LAZY);
        free(path);
    }
    free(front);
    return shim;
}

/* Not left to the first call, which may come from a thread that a constructor is waiting for. */
__attribute__((constructor)) static void open_libraries(void)
{
    int saved_errno = errno;
    void *shim = cudashim_private_front_entry ? NULL : open_shim();
    ask_shim = shim ? (front_entry_type *)dlsym(shim, "cudashim_private_front_entry")
                    : cudashim_private_front_entry;
    driver = dlopen(FRONT_DRIVER_LINK, RTLD_LAZY | RTLD_NOLOAD);
    dlerror();
    errno = saved_errno;
}

static int return_not_found(void)
{
    return STATUS_NOT_FOUND;
}

entry bind_slot(unsigned slot, const void *caller)
{
    (void)caller;
    if (!driver)
        open_libraries();
    if (!driver)
        return (entry)return_not_found;
    const char *name = function_name(slot_function(slot));
    struct object object = object_from_link_map(driver);
    entry real = (entry)object_address(&object, name);
    entry target = ask_shim ? ask_shim(name, real) : real;
    if (!target)
        target = (entry)return_not_found;
    slots[slot] = target;
    return target;
}
