/* The runtime's lookups of driver functions. They go through the driver's exported lookup, and so
 * agree with the routes wherever that one does. */
#include "bridge.h"
#include "library.h"
#include "lookup.h"

enum { NEWEST_11 = 11080 };

static int look_up(enum table table, const char *name, void **address, int version, uint64_t flags,
                   int *result, uint64_t default_flags)
{
    /* Like the runtime's own, this fails where there is no device, and creates no context. */
    int status = RUNTIME(table, cudaGetDeviceCount, &(int){0});
    if (status)
        return status;
    enum function lookup = table == TABLE_11 ? F_cuGetProcAddress : F_cuGetProcAddress_v2;
    status = ((word_function)bind_entry(TABLE_DRIVER, lookup))(
        WORDS(name, address, version, flags ? flags : default_flags, result));
    return last_error_record(table, status);
}

/* A program for 11.x that calls this was built for 11.3 or later, whichever runtime it finds. */
static int version_of(enum table table)
{
    int version = table == TABLE_11 ? NEWEST_11 : library_version(table);
    int in_driver = library_version(TABLE_DRIVER);
    return version < in_driver ? version : in_driver;
}

#define IN_MAJOR(name, major, default_flags)                                                       \
    int name(const char *symbol, void **address, uint64_t flags, int *result)                      \
    {                                                                                              \
        return look_up(TABLE_##major, symbol, address, version_of(TABLE_##major), flags,           \
                       TABLE_##major == TABLE_11 ? NULL : result, default_flags);                  \
    }

#define BY_VERSION(name, major, default_flags)                                                     \
    int name(const char *symbol, void **address, int version, uint64_t flags, int *result)         \
    {                                                                                              \
        return look_up(TABLE_##major, symbol, address, version, flags, result, default_flags);     \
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
