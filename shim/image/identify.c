#include "image/identify.h"

#include <string.h>

const char link_stub[] = "is the toolkit's link stub";
const char runtime_of_another_major[] = "is a runtime of another major version";

bool object_is_shim(const struct object *object)
{
    return object_defines_version(object, "CUDASHIM_1");
}

bool object_is_stand_in(const struct object *object)
{
    return object_needs_version(object, "CUDASHIM_PRIVATE");
}

enum table object_table(const struct object *object)
{
    if (object_has_soname(object, table_soname(TABLE_DRIVER)))
        return TABLE_DRIVER;
    /* The hash lookup spares most objects a walk through their versions. */
    if (!object_symbol(object, function_name(F_cudaGetLastError)) || object_is_shim(object))
        return TABLE_NONE;
    enum table table = TABLE_FIRST_RUNTIME;
    while (table < LIBRARY_COUNT && !object_defines_version(object, table_soname(table)))
        table++;
    if (table == LIBRARY_COUNT)
        return TABLE_NONE;

    /* Wheels rename the runtime, and a tool that hooks a few calls may define its version too. */
    const char *soname = object_string(object, DT_SONAME);
    bool is_runtime = (soname && strstr(soname, "libcudart")) ||
                      object_symbol(object, function_name(F_cudaGetExportTable));
    return is_runtime ? table : TABLE_NONE;
}

const char *object_mismatch(const struct object *object, enum table table)
{
    if (object_is_shim(object))
        return "is the shim itself";
    if (object_is_stand_in(object))
        return "is one of the shim's stand-ins";
    enum table actual = object_table(object);
    /* Every working library needs libc. */
    if (actual == TABLE_DRIVER && table == actual && !object_string(object, DT_NEEDED))
        return link_stub;
    if (actual == table)
        return NULL;
    if (table == TABLE_DRIVER)
        return object_symbol(object, function_name(F_cuInit)) ? NULL : "is not a CUDA driver";
    return actual == TABLE_DRIVER || actual == TABLE_NONE ? "is not a CUDA runtime"
                                                          : runtime_of_another_major;
}

/* The list starts at OLDEST_LISTED_DRIVER, and gives that date to all that is older. For those, the
 * version from which a lookup gives the function is its real date. */
static int first_release_with(enum table table, enum function function)
{
    int since = function_since(table, function), lookup = function_facts[function].lookup_version;
    return table == TABLE_DRIVER && since == OLDEST_LISTED_DRIVER && lookup < since ? lookup
                                                                                    : since;
}

int object_release_by_exports(const struct object *object, enum table table)
{
    enum { FIRST_DRIVER = 1000 };
    int release = table == TABLE_DRIVER ? FIRST_DRIVER : table_major(table) * 1000;
    for (enum function function = 0; function < FUNCTION_COUNT; function++) {
        int first = first_release_with(table, function);
        if (first > release && object_symbol(object, function_name(function)))
            release = first;
    }
    return release;
}
