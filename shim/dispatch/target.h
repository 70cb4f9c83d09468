/* The code that serves a function, past any wrapper. */
#pragma once

#include "base/functions.h"

/* The real function, a tool that hooks it, a bridge, an emulation or a silent stub. NULL for any
 * other stub, which must see each call. Chosen once. */
entry target_of(enum table table, enum function function);
