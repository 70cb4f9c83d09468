/* What symbols.list says about each function, and how functions map to slots. */
#pragma once

#include "lists.h"

#include <stdbool.h>
#include <stdint.h>

/* The address of a function of any signature. */
typedef void (*entry)(void);

/* One table of slots for each real library, and one for calls to the runtime that name no version.
 * That one follows the process's runtime, and has no library of its own. */
enum table {
    TABLE_DRIVER,
#define X(major, soname) TABLE_##major,
    FOR_EACH_MAJOR(X)
#undef X
        TABLE_UNVERSIONED,
    TABLE_COUNT,

    TABLE_FIRST_RUNTIME = TABLE_DRIVER + 1,
    /* The tables below this have a library: it ends loops, and sizes arrays. */
    LIBRARY_COUNT = TABLE_UNVERSIONED,
    /* The answer where no library fits. Calls then stay in the table that has none. */
    TABLE_NONE = TABLE_UNVERSIONED,
};

enum function {
#define X(name, ...) F_##name,
    FOR_EACH_FUNCTION(X)
#undef X
        FUNCTION_COUNT
};

/* Forwarded names that the shim must see, grouped by the reason. */
enum wrap_group {
#define X(group) group,
    FOR_EACH_WRAP_GROUP(X)
#undef X
        WRAP_GROUP_COUNT
};

enum { FUNCTION_SILENT = 1, FUNCTION_BRIDGED = 2, FUNCTION_EMULATED = 4 };

/* No pointers here: each would be a relocation in every process. */
struct function_facts {
    uint16_t name_offset;
    uint8_t flags;
    uint16_t lookup_version;
    uint16_t needs;                /* the driver function behind its bridge */
    uint16_t since[LIBRARY_COUNT]; /* 0 where the table lacks it */
};

extern const struct function_facts function_facts[FUNCTION_COUNT];

const char *function_name(enum function function);

/* Returns FUNCTION_COUNT for an unknown name or NULL. */
enum function function_find(const char *name);

/* For TABLE_UNVERSIONED, the first release in any major. */
int function_since(enum table table, enum function function);

static inline bool function_is_driver(enum function function)
{
    return function < DRIVER_FUNCTIONS;
}

/* 0 for the driver and the unversioned table. */
int table_major(enum table table);

/* The driver for 0, and TABLE_NONE for a major that the shim does not know. */
enum table table_of_major(int major);

/* For a runtime this is also the version name of its symbols. */
const char *table_soname(enum table table);

/* The version name that link names bind a runtime's calls to. */
const char *table_pinned_version(enum table table);

/* "driver", "12 runtime": for messages. */
const char *table_label(enum table table);

/* A driver function has one slot. A runtime function has one for each table but the driver's. */
enum {
    RUNTIME_TABLES = TABLE_COUNT - 1,
    SLOT_COUNT = DRIVER_FUNCTIONS + (FUNCTION_COUNT - DRIVER_FUNCTIONS) * RUNTIME_TABLES
};

static inline unsigned slot_index(enum table table, enum function function)
{
    if (function_is_driver(function))
        return function;
    return DRIVER_FUNCTIONS + (function - DRIVER_FUNCTIONS) * RUNTIME_TABLES + (table - 1);
}

static inline enum table slot_table(unsigned slot)
{
    return slot < DRIVER_FUNCTIONS ? TABLE_DRIVER : 1 + (slot - DRIVER_FUNCTIONS) % RUNTIME_TABLES;
}

static inline enum function slot_function(unsigned slot)
{
    if (slot < DRIVER_FUNCTIONS)
        return slot;
    return DRIVER_FUNCTIONS + (slot - DRIVER_FUNCTIONS) / RUNTIME_TABLES;
}

/* The arguments for "%d.%d". */
#define RELEASE_PARTS(version) (version) / 1000, (version) % 1000 / 10
