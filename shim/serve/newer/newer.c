#include "serve/newer/newer.h"

#include "base/config.h"
#include "dispatch/implementations.h"
#include "find/library.h"
#include "serve/newer/old_values.h"

atomic_bool refusals_are_expected;
_Atomic(const void *) accepted_kernels[ACCEPTED_KERNELS];

bool library_predates(enum table table, int release)
{
    static atomic_int releases[TABLE_COUNT];
    if (!releases[table])
        releases[table] = library_version(table);
    return releases[table] < release;
}

bool newer_needs_wrapper(enum table table, enum function function)
{
    return config_fallback() != FALLBACK_STUB &&
           library_predates(table, newest_values_of(table, function));
}
