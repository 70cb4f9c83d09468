#include "image/identify.h"

#include <stdio.h>
#include <string.h>

const char link_stub[] = "is the toolkit's link stub";
const char stand_in_of_the_shim[] = "is one of the shim's stand-ins";
const char runtime_of_another_major[] = "is a runtime of another major version";

/* The front of another installation, of 0.2 or 0.3, has that version too. */
bool object_is_shim(const struct object *object)
{
    return object_defines_version(object, "CUDASHIM_1") && !object_is_front(object);
}

bool object_is_stand_in(const struct object *object)
{
    return object_needs_version(object, "CUDASHIM_PRIVATE");
}

bool object_is_placeholder(const struct object *object)
{
    return object_symbol(object, "cudashim_private_placeholder");
}

bool object_is_front(const struct object *object)
{
    return object_symbol(object, "cudashim_private_front");
}

bool path_is_private_link(const char *path)
{
    const char *top = strstr(path, "/cudashim-");
    return top && strstr(top, "/links/");
}

static unsigned tables_of_name(const char *name)
{
    if (name && strncmp(name, "libcudashim", strlen("libcudashim")) == 0)
        return strcmp(name, FRONT_DRIVER_LINK) == 0 ? 0 : NEEDS_SHIM;
    if (!name || (strncmp(name, "libcuda", 7) != 0 && strncmp(name, "CUDASHIM_", 9) != 0))
        return 0;
    if (strcmp(name, "CUDASHIM_1") == 0)
        return NEEDS_SHIM | 1U << TABLE_DRIVER;
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++) {
        if (strcmp(name, table_soname(table)) == 0)
            return 1U << table;
        if (strcmp(name, table_pinned_version(table)) == 0)
            return NEEDS_SHIM | 1U << table;
    }
    return 0;
}

/* auditwheel renames libraries, and leaves their symbol versions alone. */
unsigned object_needed_tables(const struct object *object)
{
    struct string_table strings = object_strings(object);
    unsigned tables = 0;
    size_t position = 0;
    for (const ElfW(Dyn) *needed; (needed = object_next_tag(object, DT_NEEDED, &position));)
        tables |= tables_of_name(string_table_at(strings, needed->d_un.d_val));
    struct version_walk walk = {0};
    for (const ElfW(Vernaux) *needed; (needed = object_next_needed_version(object, &walk));)
        tables |= tables_of_name(string_table_at(strings, needed->vna_name));
    return tables && (object_is_stand_in(object) || object_is_front(object)) ? 0 : tables;
}

/* auditwheel's name for the shim starts as the shim's own does. */
bool object_links_shim(const struct object *object)
{
    struct string_table strings = object_strings(object);
    size_t position = 0;
    for (const ElfW(Dyn) *needed; (needed = object_next_tag(object, DT_NEEDED, &position));)
        if (tables_of_name(string_table_at(strings, needed->d_un.d_val)) & NEEDS_SHIM)
            return object_needed_tables(object) & NEEDS_SHIM;
    return false;
}

/* For a runtime with no symbol versions, such as a simulator's. The loader accepts one. */
static enum table runtime_table_by_soname(const struct object *object)
{
    for (enum table table = TABLE_FIRST_RUNTIME; table < LIBRARY_COUNT; table++)
        if (object_has_soname(object, table_soname(table)))
            return table;
    return TABLE_NONE;
}

enum table object_table(const struct object *object)
{
    if (object_has_soname(object, table_soname(TABLE_DRIVER)))
        return TABLE_DRIVER;
    /* The hash lookup saves most objects a walk through their versions. */
    if (!object_symbol(object, function_name(F_cudaGetLastError)) || object_is_shim(object))
        return TABLE_NONE;
    enum table table = TABLE_FIRST_RUNTIME;
    while (table < LIBRARY_COUNT && !object_defines_version(object, table_soname(table)))
        table++;
    if (table == LIBRARY_COUNT)
        return runtime_table_by_soname(object);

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
        return stand_in_of_the_shim;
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

/* Each release exports its functions under its own number, and under every earlier one. */
int object_jitlink_release(const struct object *object)
{
    enum { MINORS = 20 };
    char symbol[64];
    for (enum table table = LIBRARY_COUNT - 1; table >= TABLE_FIRST_RUNTIME; table--)
        for (int minor = MINORS; minor--;) {
            snprintf(symbol, sizeof symbol, "__nvJitLinkCreate_%d_%d", table_major(table), minor);
            if (object_symbol(object, symbol))
                return table_major(table) * 1000 + minor * 10;
        }
    return 0;
}
