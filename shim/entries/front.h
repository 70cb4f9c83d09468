/* What a front and the shim know of each other. */
#pragma once

#include "base/functions.h"
#include "front_functions.h"

/* The lookups and the code loaders. A front for emulation exports more. */
static inline bool is_front_function(enum function function)
{
#define X(name) function == F_##name ||
    return FOR_EACH_FRONT_FUNCTION(X) false;
#undef X
}

/* Where a front sends the calls of a function. `real` is the one in its driver, or NULL. */
typedef entry front_entry_type(const char *name, entry real);
__attribute__((visibility("default"))) front_entry_type cudashim_private_front_entry;
