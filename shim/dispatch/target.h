/* The code that serves a function, past any wrapper. */
#pragma once

#include "base/functions.h"

/* Whether NVIDIA's runtime opens and initialises the driver in that call. */
bool runtime_call_uses_driver(enum table table, enum function function);

/* What the route gives: the real function, a bridge, an emulation or a silent stub. NULL for any
 * other stub, which must see each call. */
entry own_target(enum table table, enum function function);

/* Where the program's call goes: there, or to a definition that the shim would otherwise hide. */
entry target_of(enum table table, enum function function);

/* From now on, the function's wrapper passes its calls there. */
void target_replace(enum table table, enum function function, entry target);

/* By slot, the answers of target_of that hold for good. Only these may be put in a slot. */
extern _Atomic(entry) final_targets[SLOT_COUNT] __attribute__((visibility("hidden")));
