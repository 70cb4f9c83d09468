#include "base/functions.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static const struct names {
#define X(name, ...) char name[sizeof #name];
    FOR_EACH_FUNCTION(X)
#undef X
} names = {
#define X(name, ...) #name,
    FOR_EACH_FUNCTION(X)
#undef X
};

_Static_assert(sizeof names <= UINT16_MAX, "name offsets are 16 bits");
_Static_assert(SLOT_COUNT <= UINT16_MAX, "thunks pass 16 bits");

const struct function_facts function_facts[FUNCTION_COUNT] = {
#define X(name, flags, lookup_version, needs, ...)                                                 \
    {offsetof(struct names, name), flags, lookup_version, F_##needs, {__VA_ARGS__}},
    FOR_EACH_FUNCTION(X)
#undef X
};

static const struct {
    int major;
    char soname[20], pinned_version[16], label[12];
} tables[TABLE_COUNT] = {[TABLE_DRIVER] = {0, "libcuda.so.1", "", "driver"},
                         [TABLE_UNVERSIONED] = {0, "libcudart.so", "", "runtime"},
#define X(major, soname) [TABLE_##major] = {major, soname, "CUDASHIM_RT" #major, #major " runtime"},
                         FOR_EACH_MAJOR(X)
#undef X
};

static const char *name_of(const struct function_facts *facts)
{
    return (const char *)&names + facts->name_offset;
}

const char *function_name(enum function function)
{
    return name_of(&function_facts[function]);
}

static int compare_name(const void *name, const void *facts)
{
    return strcmp(name, name_of(facts));
}

enum function function_find(const char *name)
{
    if (!name)
        return FUNCTION_COUNT;
    const struct function_facts *found =
        bsearch(name, function_facts, DRIVER_FUNCTIONS, sizeof *found, compare_name);
    if (!found)
        found = bsearch(name, function_facts + DRIVER_FUNCTIONS, FUNCTION_COUNT - DRIVER_FUNCTIONS,
                        sizeof *found, compare_name);
    return found ? found - function_facts : FUNCTION_COUNT;
}

int function_since(enum table table, enum function function)
{
    const uint16_t *since = function_facts[function].since;
    if (table == TABLE_UNVERSIONED)
        for (table = TABLE_DRIVER; !since[table];)
            table++;
    return since[table];
}

int table_major(enum table table)
{
    return tables[table].major;
}

enum table table_of_major(int major)
{
    for (enum table table = TABLE_DRIVER; table < LIBRARY_COUNT; table++)
        if (tables[table].major == major)
            return table;
    return TABLE_NONE;
}

const char *table_soname(enum table table)
{
    return tables[table].soname;
}

const char *table_pinned_version(enum table table)
{
    return tables[table].pinned_version;
}

const char *table_label(enum table table)
{
    return tables[table].label;
}
