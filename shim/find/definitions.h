/* The shim exports every CUDA name, and so hides the definitions of libraries that come after it.
 */
#pragma once

#include "base/functions.h"

#include <link.h>

/* The definition in that library, or NULL, even if another thread has just closed it. */
entry loaded_definition(const struct link_map *map, enum function function);

/* The definition in a tool that came with the program, after the shim and before the real library,
 * and so would have had the call. */
entry loaded_interposer(enum function function);

/* The first definition that the shim hides: in a lazy loader, say, or with `takes_real`, in one
 * more real library of that table. Its object may be unloaded later. */
entry loaded_other_definition(enum table table, enum function function, bool takes_real);

/* Whether every runtime that is loaded finds the driver's functions through the shim's dlsym. */
bool loaded_runtimes_call_own_dlsym(void);
