/* The code that serves a function, past any wrapper. */
#pragma once

#include "base/functions.h"

/* What the route gives: the real function, a bridge, an emulation or a silent stub. NULL for any
 * other stub, which must see each call. */
entry own_target(enum table table, enum function function);

/* Where the program's call goes: there, or to a definition that the shim would otherwise hide. */
entry target_of(enum table table, enum function function);

/* Whether the last target_of holds for good, and so may be put in a slot. */
bool target_is_final(enum table table, enum function function);
