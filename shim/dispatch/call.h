/* How bridges, emulation and wrappers call CUDA with none of its headers:
 *
 *     DRIVER(cuMemAlloc_v2, &address, size)     RUNTIME(table, cudaMalloc, &address, size)
 *
 * The compiler checks the arguments against the parameters that symbols.list gives. */
#pragma once

#include "base/cuda_calls.h"

/* Goes past any wrapper and any tool, as NVIDIA's own calls do, so it never waits for the loader
 * once the library is open. What nothing serves gives 801 in silence: the program did not call it.
 */
entry call_target(enum table table, enum function function);

#define FUNCTION(table, name) ((name##_type *)call_target(table, F_##name))
#define DRIVER(name, ...) FUNCTION(TABLE_DRIVER, name)(__VA_ARGS__)
#define RUNTIME(table, name, ...) FUNCTION(table, name)(__VA_ARGS__)
