#include "serve/newer/newer.h"

#include "base/config.h"
#include "dispatch/implementations.h"
#include "serve/newer/old_values.h"

atomic_int known_releases[TABLE_COUNT];
atomic_bool refusals_are_expected;
_Atomic(const void *) accepted_kernels[ACCEPTED_KERNELS];

bool newer_needs_wrapper(enum table table, enum function function)
{
    return config_fallback() != FALLBACK_STUB &&
           library_predates(table, newest_values_of(table, function));
}
