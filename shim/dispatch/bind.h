/* Points slots at the code that serves them. */
#pragma once

#include "dispatch/slots.h"
#include "dispatch/target.h"

/* Called by a thunk; returns where this call goes. A slot stays at its thunk wherever each call
 * must be seen: while tracing, and for a stub that has an error to record. */
entry bind_slot(unsigned slot, const void *caller);

/* Where one call goes, past any wrapper. For a stub, this warns and records the error. */
entry bind_target(enum table table, enum function function);

/* How a wrapper passes on the call that the program made. FORWARD(table, cudaFree, address) */
#define FORWARD(table, name, ...) ((name##_type *)bind_target(table, F_##name))(__VA_ARGS__)
