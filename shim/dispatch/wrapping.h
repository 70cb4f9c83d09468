/* Which functions go to their wrappers. A wrapper takes the calls of a function that is served. */
#pragma once

#include "base/functions.h"

/* The wrapper that calls must go to now, or NULL. */
entry wrapping_in_use(enum table table, enum function function);

/* From now on, sends the group's functions in this table to their wrappers. */
void wrapping_start(enum table table, enum wrap_group group);
