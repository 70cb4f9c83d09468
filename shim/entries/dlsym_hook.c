/* What dlsym gives for one of the driver's names. A static runtime opens the driver by itself, and
 * this is the only place where a preloaded shim meets it.
 *
 * The calls of dlsym in this file go to the next one: see dlsym.S. */
#include "base/config.h"
#include "base/cuda_calls.h"
#include "dispatch/events.h"
#include "dispatch/route.h"
#include "entries/front.h"
#include "entries/hand_out.h"
#include "entries/hidden.h"
#include "entries/sanitizers.h"
#include "find/definitions.h"
#include "find/library.h"
#include "find/loaded.h"
#include "image/identify.h"
#include "serve/kernels/static_images.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/lib-names.h>
#include <stdlib.h>

static bool is_placeholder_at(const struct loaded_object *loaded, void *handle)
{
    return loaded->map == handle && object_is_placeholder(&loaded->object);
}

/* A job that was submitted from a machine with no driver brings a placeholder along. Where there is
 * a driver, the program must find neither more nor less than that driver has. */
static void *past_placeholder(void *handle)
{
    void *driver = loaded_each(is_placeholder_at, handle) ? library_handle(TABLE_DRIVER) : NULL;
    return driver ? driver : handle;
}

/* The shim opens no driver here. */
static const struct link_map *loaded_driver(void)
{
    if (library_is_pinned(TABLE_DRIVER))
        return library_handle(TABLE_DRIVER);
    struct loaded_library loaded = loaded_library(TABLE_DRIVER);
    free(loaded.path);
    return loaded.map;
}

/* Whether a preloaded tool, such as a profiler that defines dlsym, gave its own function in place
 * of the driver's. It may do so for the handle of a second copy of the driver too, which is not the
 * shim's to serve. Such a handle gives itself away by having a cuDriverGetVersion that is not the
 * tool's. */
static bool is_from_preloaded_tool(void *handle, enum function function, entry found)
{
    entry version = loaded_definition(handle, F_cuDriverGetVersion);
    return found == loaded_interposer(function) &&
           (!version || version == loaded_interposer(F_cuDriverGetVersion));
}

/* The handle may also be that of a library which needs the driver, such as libnvidia-encode. Or
 * it is that of a preloaded tool, which took over dlopen and gave its own, as profilers do.
 *
 * This must not call the driver, which may be the one that asks: WSL's forwards to a second
 * library, and is not ready until it has found the functions there. */
static bool leads_to_driver(void *handle, enum function function, entry found)
{
    const struct link_map *driver = loaded_driver();
    if (!driver)
        return false;
    if (handle == driver)
        return true;
    if (found)
        return found == loaded_definition(driver, function) ||
               is_from_preloaded_tool(handle, function, found);
    entry version = (entry)dlsym(handle, function_name(F_cuDriverGetVersion));
    return version && version == loaded_definition(driver, F_cuDriverGetVersion);
}

/* The shim holds on to the driver only for a name that it may replace: a program that tries several
 * drivers with cuInit must be able to close each again. */
static bool hold_driver(void)
{
    library_pin_if_loaded(TABLE_DRIVER);
    return library_handle(TABLE_DRIVER);
}

static _Atomic(const struct link_map *) recorded_driver;
static _Atomic(cuInit_type *) recorded_cuInit;

static int recording_cuInit(unsigned flags)
{
    return record_driver_start(recorded_driver, recorded_cuInit(flags));
}

/* Unlike hand_out, this does not hold the driver, so a record changes nothing for a program that
 * tries several. Only the first that is loaded counts, so one pair of variables will do. */
static void *record_answer(void *handle, enum function function, const char *name, void *found)
{
    bool lacks_lookup = function == F_cuGetProcAddress_v2 && !found;
    const struct link_map *driver = lacks_lookup || function == F_cuInit ? loaded_driver() : NULL;
    if (driver && lacks_lookup && handle == driver)
        record_lookup(driver, name);
    if (!driver || !found || (entry)found != loaded_definition(driver, F_cuInit))
        return found;
    recorded_driver = driver;
    recorded_cuInit = (cuInit_type *)found;
    return (void *)recording_cuInit;
}

/* A static runtime 11 gets cuInit from dlsym only if it or the driver is before 11.3, which brought
 * the lookup. Over a later driver its toolkit's images are the older, and can only want
 * retargeting. Other code asks dlsym too, and a search of cuBLASLt 13 for images would read 100 MB.
 */
static bool old_runtime_may_need_repair(void)
{
    const struct link_map *driver = loaded_driver();
    return driver && (!loaded_definition(driver, F_cuGetProcAddress) || config_retargets());
}

/* dlsym.S jumps to this and the next, so the return address is in the code that called dlsym. */
static void *dlsym_in_library(void *handle, const char *name)
{
    handle = past_placeholder(handle);
    void *found = dlsym(handle, name);
    enum function function = function_find(name);
    if (!function_is_driver(function))
        return found;

    int saved_errno = errno;
    sanitizer_checks_pause();
    enum fallback fallback = config_fallback();
    bool is_for_static_images = function == F_cuInit && fallback != FALLBACK_STUB &&
                                old_runtime_may_need_repair() &&
                                holds_static_images(__builtin_return_address(0));
    bool may_replace = is_for_static_images || fallback == FALLBACK_EMULATE ||
                       (found && fallback != FALLBACK_STUB && is_front_function(function));
    if (may_replace && leads_to_driver(handle, function, (entry)found) && hold_driver())
        found = (void *)hand_out(function, (entry)found, is_for_static_images);
    if (record_is_on())
        found = record_answer(handle, function, name, found);

    /* The shim's own use of the loader has changed what dlerror would say. */
    if (may_replace && found)
        dlerror();
    else if (may_replace)
        (void)dlsym(handle, name);
    sanitizer_checks_resume();
    errno = saved_errno;
    return found;
}

/* A function that NVIDIA's library lacks exists only where that library is in scope and the shim
 * can do the work. */
static bool is_served_for(const struct link_map *user, enum function function)
{
    bool is_driver = function_is_driver(function);
    return hidden_definition_for(user, is_driver ? "cuInit" : "cudaGetLastError").address &&
           route_of(is_driver ? TABLE_DRIVER : library_followed_table(), function) !=
               CUDASHIM_ROUTE_STUB;
}

/* A program asks for cuInit this way to learn whether it has a driver, and must not be told of one
 * only because the shim is preloaded. A user who names a library has asked for its functions. */
static void *dlsym_in_scope(void *handle, const char *name)
{
    void *found = dlsym(handle, name);
    if (!is_own_export((uintptr_t)found))
        return found;
    enum function function = function_find(name);
    int saved_errno = errno;
    sanitizer_checks_pause();
    struct loaded_object caller;
    const struct link_map *user = handle                                                ? handle
                                  : loaded_around(__builtin_return_address(0), &caller) ? caller.map
                                                                                        : NULL;
    struct hidden_definition hidden = hidden_definition_for(user, name);
    bool exists = hidden.address || hidden.is_shim_linked ||
                  config_paths(function_is_driver(function) ? TABLE_DRIVER : TABLE_UNVERSIONED) ||
                  is_served_for(user, function);
    /* The program may ask dlerror why, and ctypes crashes if there is no answer. libc is sure to
     * lack the name, but a later preload may be a placeholder, which has it. */
    (void)dlsym(exists ? handle : dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), name);
    sanitizer_checks_resume();
    errno = saved_errno;
    return hidden.is_variable ? hidden.address : exists ? found : NULL;
}

void *choose_dlsym(unsigned unused, const void *caller, void *const *arguments)
{
    (void)unused, (void)caller;
    const char *name = arguments[1];
    if (arguments[0] == RTLD_DEFAULT || arguments[0] == _r_debug.r_map)
        return function_find(name) == FUNCTION_COUNT ? (void *)dlsym : (void *)dlsym_in_scope;
    return arguments[0] == RTLD_NEXT || name[2] == 'd' ? (void *)dlsym : (void *)dlsym_in_library;
}
