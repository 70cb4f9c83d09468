#include "dispatch/stub.h"

#include "base/status.h"
#include "dispatch/call.h"
#include "dispatch/events.h"
#include "dispatch/last_error.h"
#include "dispatch/route.h"
#include "find/library.h"
#include "find/loaded.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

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

const char *stub_reason(enum table table, enum function function, char text[MAX_STUB_REASON])
{
    int since = function_since(table, function);
    enum function twin = function_facts[function].needs;
    int length = snprintf(text, MAX_STUB_REASON, "needs a CUDA %d.%d %s, but ",
                          RELEASE_PARTS(since), table == TABLE_DRIVER ? "driver" : "runtime");
#define ADD(...) snprintf(text + length, MAX_STUB_REASON - length, __VA_ARGS__)
    if (!since)
        snprintf(text, MAX_STUB_REASON, "is not part of the CUDA %s", table_label(table));
    else if (since > config_max_version())
        ADD("CUDASHIM_MAX_VERSION is %d.%d", RELEASE_PARTS(config_max_version()));
    else if (!library_path(table))
        ADD("%s", library_problem(table));
    else
        ADD("it is not in " CLIPPED " (CUDA %d.%d)%s", library_path(table),
            RELEASE_PARTS(library_version(table)),
            twin != function && route_of(TABLE_DRIVER, twin) == CUDASHIM_ROUTE_STUB
                ? ", and no driver here can serve it"
                : "");
#undef ADD
    length = (int)strlen(text);
    snprintf(text + length, MAX_STUB_REASON - length, "; it returns %s%s",
             table == TABLE_DRIVER ? "CUDA_ERROR_NOT_FOUND" : "cudaErrorNotSupported",
             remedy(table, function));
    return text;
}

entry stub_call(enum table table, enum function function, const void *caller)
{
    /* NVIDIA's runtime finds every name in a stand-in. For a name that it does not find, it
     * returns 36, and programs test for that. */
    if (table == TABLE_DRIVER && caller && loaded_runtime_contains(caller))
        return (entry)return_needs_newer_driver;

    static atomic_bool warned[SLOT_COUNT];
    if (!atomic_exchange(&warned[slot_index(table, function)], true)) {
        log_line(LOG_WARN, "%s %s", function_name(function),
                 stub_reason(table, function, (char[MAX_STUB_REASON]){0}));
        record_call(EVENT_STUB, table, function);
    }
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

void stub_warn_of_unused_gpu(enum table table)
{
    static atomic_bool was_asked[TABLE_COUNT];
    int count = 0, major = table_major(table), saved_errno = errno;
    if (table == TABLE_NONE || atomic_exchange(&was_asked[table], true) || library_path(table) ||
        major * 1000 > config_max_version() || log_threshold() < LOG_WARN)
        return;
    bool has_gpu = !DRIVER(cuInit, 0) && !DRIVER(cuDeviceGetCount, &count) && count;
    errno = saved_errno;
    if (!has_gpu)
        return;
    log_line(LOG_WARN,
             "this machine has a GPU, but the program will see none: %s; type `cudashim install "
             "%s`, or name a copy in CUDASHIM_RUNTIME",
             library_problem(table), table_soname(table));
}
