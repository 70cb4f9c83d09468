/* The runtime's lookups of driver functions. */
#include "find/library.h"
#include "serve/bridge/bridge.h"
#include "serve/lookup.h"

/* A program that calls the lookup of 11.x was built for 11.3 or later, whichever runtime it finds.
 */
enum { NEWEST_11 = 11080 };

static int look_up(enum table table, const char *name, void **address, int version, uint64_t flags,
                   int *result, int newest_version)
{
    /* Like the runtime's own, this fails where there is no device, and creates no context. */
    int status = RUNTIME(table, cudaGetDeviceCount, &(int){0});
    int unwanted_result;
    result = table == TABLE_11 ? NULL : result ? result : &unwanted_result;
    if (!status)
        status = lookup_function(name, address, version, flags, result, newest_version);
    return last_error_record(table, status);
}

#define IN_MAJOR(name, major, default_flags)                                                       \
    int name(const char *symbol, void **address, uint64_t flags, int *result)                      \
    {                                                                                              \
        int version = TABLE_##major == TABLE_11 ? NEWEST_11 : library_version(TABLE_##major);      \
        return look_up(TABLE_##major, symbol, address, version, flags ? flags : (default_flags),   \
                       result, 0);                                                                 \
    }

#define BY_VERSION(name, major, default_flags)                                                     \
    int name(const char *symbol, void **address, int version, uint64_t flags, int *result)         \
    {                                                                                              \
        return look_up(TABLE_##major, symbol, address, version, flags ? flags : (default_flags),   \
                       result, library_version(TABLE_DRIVER));                                     \
    }

IN_MAJOR(bridge_cudaGetDriverEntryPoint, 11, LOOKUP_LEGACY_STREAM)
IN_MAJOR(bridge_cudaGetDriverEntryPoint_ptsz, 11, LOOKUP_PER_THREAD_STREAM)
BY_VERSION(bridge_cudaGetDriverEntryPointByVersion, 12, LOOKUP_LEGACY_STREAM)
BY_VERSION(bridge_cudaGetDriverEntryPointByVersion_ptsz, 12, LOOKUP_PER_THREAD_STREAM)

#define X(major, soname)                                                                           \
    IN_MAJOR(wrap_cudaGetDriverEntryPoint_##major, major, LOOKUP_LEGACY_STREAM)                    \
    IN_MAJOR(wrap_cudaGetDriverEntryPoint_ptsz_##major, major, LOOKUP_PER_THREAD_STREAM)           \
    BY_VERSION(wrap_cudaGetDriverEntryPointByVersion_##major, major, LOOKUP_LEGACY_STREAM)         \
    BY_VERSION(wrap_cudaGetDriverEntryPointByVersion_ptsz_##major, major, LOOKUP_PER_THREAD_STREAM)
FOR_EACH_MAJOR(X)
