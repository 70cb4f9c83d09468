/* Work that must be done before a runtime next uses CUDA, at no cost to the calls after that. The
 * runtime's slots go back to their thunks, and the first call that needs the driver does the work.
 */
#pragma once

#include "base/functions.h"

/* One caller at a time, and always the same `work`. Several threads may run it at once. */
void next_use_request(void (*work)(void));

/* For the binder: before it binds a slot, and after. The second says whether it may stay bound. */
void next_use_arrive(enum table table, enum function function);
bool next_use_allows_binding(enum table table, enum function function);
