/* The runtime's lookups of driver functions. */
#include "find/library.h"
#include "serve/bridge/bridge.h"
#include "serve/lookup.h"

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

/* The program may have been built for any release of the major. A name that this runtime's release
 * has keeps that variant, and any other gets the newest. The lookup of 11 came in 11.3. */
static int look_up_in_major(enum table table, const char *name, void **address, uint64_t flags,
                            int *result)
{
    enum { FIRST_WITH_LOOKUP = 11030, LAST_MINOR = 990 };
    int own = library_version(table), newest = table_major(table) * 1000 + LAST_MINOR;
    if (newest > lookup_newest_version())
        newest = lookup_newest_version();
    void *found = NULL;
    if (own >= FIRST_WITH_LOOKUP)
        lookup_function(name, &found, own, flags, &(int){0});
    return look_up(table, name, address, found ? own : newest, flags, result);
}

int bridge_cudaGetDriverEntryPoint(enum table table, const char *name, void **address,
                                   uint64_t flags, int *result)
{
    return look_up_in_major(table, name, address, flags ? flags : LOOKUP_LEGACY_STREAM, result);
}

int bridge_cudaGetDriverEntryPoint_ptsz(enum table table, const char *name, void **address,
                                        uint64_t flags, int *result)
{
    return look_up_in_major(table, name, address, flags ? flags : LOOKUP_PER_THREAD_STREAM, result);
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
