/* A profiler answers dlsym and lookups with functions of its own. Where the shim gives a wrapper in
 * place of one, that wrapper must call the profiler's function and not the driver's. */
#pragma once

#include "base/functions.h"

/* For cuInit and the front's functions. False for any other, and where another tool came first. */
bool tool_adopt(enum function function, entry of_tool);
bool tool_is_adopted(enum function function);

/* Calls the tool's function if one was adopted, and otherwise the driver's. */
entry tool_or_driver(enum function function);
