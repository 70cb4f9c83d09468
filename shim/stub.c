#include "stub.h"

#include "implementations.h"
#include "last_error.h"
#include "library.h"
#include "loaded.h"
#include "route.h"
#include "status.h"

#include <stdatomic.h>
#include <stdio.h>

static long return_zero(void)
{
    return 0;
}

static int return_not_found(void)
{
    return STATUS_NOT_FOUND;
}

static int return_not_supported(void)
{
    return STATUS_NOT_SUPPORTED;
}

static int return_needs_newer_driver(void)
{
    return STATUS_NEEDS_NEWER_DRIVER;
}

entry stub_if_silent(enum function function)
{
    if (!(function_facts[function].flags & FUNCTION_SILENT))
        return NULL;
    return own_stub_of(function) ? own_stub_of(function) : (entry)return_zero;
}

static void describe_installed(char *text, size_t size, enum table table, int needed)
{
    if (needed > config_max_version())
        snprintf(text, size, "CUDASHIM_MAX_VERSION is %d.%d", RELEASE_PARTS(config_max_version()));
    else if (!library_path(table))
        snprintf(text, size, "%s", library_problem(table));
    else
        snprintf(text, size, "it is not in " CLIPPED " (CUDA %d.%d)", library_path(table),
                 RELEASE_PARTS(library_version(table)));
}

static const char *remedy(enum table table, enum function function)
{
    struct installation installation = route_installation();
    installation.fallback = FALLBACK_EMULATE;
    switch (route_decide(&installation, table, function)) {
    case CUDASHIM_ROUTE_BRIDGED:
        return "; CUDASHIM_FALLBACK=bridge would serve it";
    case CUDASHIM_ROUTE_EMULATED:
        return "; CUDASHIM_FALLBACK=emulate would serve it";
    default:
        return "";
    }
}

static void warn(enum table table, enum function function)
{
    const char *name = function_name(function);
    const char *error = table == TABLE_DRIVER ? "CUDA_ERROR_NOT_FOUND" : "cudaErrorNotSupported";
    int since = function_since(table, function);
    if (!since) {
        log_line(LOG_WARN, "%s is not part of the CUDA %s; it returns %s", name, table_label(table),
                 error);
        return;
    }
    char installed[1200];
    describe_installed(installed, sizeof installed, table, since);
    log_line(LOG_WARN, "%s needs a CUDA %d.%d %s, but %s; it returns %s%s", name,
             RELEASE_PARTS(since), table == TABLE_DRIVER ? "driver" : "runtime", installed, error,
             remedy(table, function));
}

entry stub_call(enum table table, enum function function, const void *caller)
{
    /* NVIDIA's runtime finds every name in a stand-in. For a name that it does not find, it
     * returns 36, and programs test for that. */
    if (table == TABLE_DRIVER && caller && loaded_runtime_contains(caller))
        return (entry)return_needs_newer_driver;

    static atomic_bool warned[SLOT_COUNT];
    if (!atomic_exchange(&warned[slot_index(table, function)], true))
        warn(table, function);
    if (table == TABLE_DRIVER)
        return (entry)return_not_found;
    last_error_record(table, STATUS_NOT_SUPPORTED);
    return (entry)return_not_supported;
}

entry stub_for_unknown_name(enum table table, const char *name)
{
    log_line(LOG_WARN, "%s is newer than the shim that is loaded, and fails", name);
    return (entry)(table == TABLE_DRIVER ? return_not_found : return_not_supported);
}
