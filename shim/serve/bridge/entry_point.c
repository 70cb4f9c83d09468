/* The runtime's lookups of driver functions. */
#include "find/library.h"
#include "serve/bridge/bridge.h"
#include "serve/lookup.h"

/* A program that calls the lookup of 11.x was built for 11.3 or later, whichever runtime it finds.
 */
enum { NEWEST_11 = 11080 };

static int look_up(enum table table, const char *name, void **address, int version, uint64_t flags,
                   int *result)
{
    /* Like the runtime's own, this fails where there is no device, and creates no context. */
    int status = RUNTIME(table, cudaGetDeviceCount, &(int){0});
    int unwanted_result;
    /* In 11 the function has no such parameter. */
    result = table == TABLE_11 ? NULL : result ? result : &unwanted_result;
    if (!status)
        status = lookup_function(name, address, version, flags, result);
    return last_error_record(table, status);
}

static int release_of_runtime(enum table table)
{
    return table == TABLE_11 ? NEWEST_11 : library_version(table);
}

int bridge_cudaGetDriverEntryPoint(enum table table, const char *name, void **address,
                                   uint64_t flags, int *result)
{
    return look_up(table, name, address, release_of_runtime(table),
                   flags ? flags : LOOKUP_LEGACY_STREAM, result);
}

int bridge_cudaGetDriverEntryPoint_ptsz(enum table table, const char *name, void **address,
                                        uint64_t flags, int *result)
{
    return look_up(table, name, address, release_of_runtime(table),
                   flags ? flags : LOOKUP_PER_THREAD_STREAM, result);
}

int bridge_cudaGetDriverEntryPointByVersion(enum table table, const char *name, void **address,
                                            unsigned version, uint64_t flags, int *result)
{
    return look_up(table, name, address, (int)version, flags ? flags : LOOKUP_LEGACY_STREAM,
                   result);
}

int bridge_cudaGetDriverEntryPointByVersion_ptsz(enum table table, const char *name, void **address,
                                                 unsigned version, uint64_t flags, int *result)
{
    return look_up(table, name, address, (int)version, flags ? flags : LOOKUP_PER_THREAD_STREAM,
                   result);
}
