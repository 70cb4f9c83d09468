/* cudashim.h. In an archive, MAJOR pins the answers; the shared library exports a pinned form of
 * each under the versions that the link names bind to. */
#include "cudashim.h"

#include "dispatch/route.h"
#include "find/library.h"

#ifdef MAJOR
#define PUBLIC
#define CALLERS_TABLE() (MAJOR ? table_of_major(MAJOR) : library_followed_table())
#else
#define PUBLIC __attribute__((visibility("default")))
#define CALLERS_TABLE() library_followed_table()
#endif

static enum cudashim_route route_in(enum table runtime, const char *name)
{
    enum function function = function_find(name);
    if (function == FUNCTION_COUNT)
        return CUDASHIM_ROUTE_UNKNOWN;
    return route_of(function_is_driver(function) ? TABLE_DRIVER : runtime, function);
}

static int available_in(enum table runtime, const char *name)
{
    enum cudashim_route route = route_in(runtime, name);
    return route != CUDASHIM_ROUTE_UNKNOWN && route != CUDASHIM_ROUTE_STUB;
}

static int since_in(enum table runtime, const char *name)
{
    enum function function = function_find(name);
    if (function == FUNCTION_COUNT)
        return 0;
    return function_since(function_is_driver(function) ? TABLE_DRIVER : runtime, function);
}

#define X(major, soname)                                                                           \
    int query_available_##major(const char *name)                                                  \
    {                                                                                              \
        return available_in(TABLE_##major, name);                                                  \
    }                                                                                              \
    enum cudashim_route query_route_of_##major(const char *name)                                   \
    {                                                                                              \
        return route_in(TABLE_##major, name);                                                      \
    }                                                                                              \
    int query_since_##major(const char *name)                                                      \
    {                                                                                              \
        return since_in(TABLE_##major, name);                                                      \
    }
FOR_EACH_MAJOR(X)

PUBLIC int cudashim_available(const char *name)
{
    return available_in(CALLERS_TABLE(), name);
}

PUBLIC enum cudashim_route cudashim_route_of(const char *name)
{
    return route_in(CALLERS_TABLE(), name);
}

PUBLIC int cudashim_since(const char *name)
{
    return since_in(CALLERS_TABLE(), name);
}

PUBLIC const char *cudashim_library_path(int library)
{
    return library_path(table_of_major(library));
}

PUBLIC int cudashim_library_version(int library)
{
    return library_version(table_of_major(library));
}

PUBLIC const char *cudashim_library_problem(int library)
{
    enum table table = table_of_major(library);
    return table == TABLE_NONE ? "the shim knows no such major version" : library_problem(table);
}
