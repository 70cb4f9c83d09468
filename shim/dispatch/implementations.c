/* Switches, not arrays of pointers: an array would be relocated in every process. */
#include "dispatch/implementations.h"

#include <stddef.h>

#define CASE(key, function)                                                                        \
    case key: {                                                                                    \
        extern void function(void);                                                                \
        return function;                                                                           \
    }

#define SELECT(key, FOR_EACH, X)                                                                   \
    switch (key) {                                                                                 \
        FOR_EACH(X)                                                                                \
    default:                                                                                       \
        return NULL;                                                                               \
    }

#define OWN_STUB(name) CASE(F_##name, stub_##name)
#define BRIDGE(name) CASE(F_##name, bridge_##name)
#define EMULATION(name) CASE(F_##name, emulate_##name)
#define WRAPPER(name, table) CASE(F_##name *TABLE_COUNT + TABLE_##table, wrap_##name##_##table)

entry own_stub_of(enum function function)
{
    SELECT(function, FOR_EACH_OWN_STUB, OWN_STUB)
}

entry bridge_of(enum function function)
{
    SELECT(function, FOR_EACH_BRIDGE, BRIDGE)
}

entry emulation_of(enum function function)
{
    SELECT(function, FOR_EACH_EMULATION, EMULATION)
}

entry wrapper_of(enum table table, enum function function)
{
    SELECT(function * TABLE_COUNT + table, FOR_EACH_WRAPPER, WRAPPER)
}
