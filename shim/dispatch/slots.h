/* Each exported function, or entry, jumps through a pointer of its own: its slot. */
#pragma once

#include "base/functions.h"

/* The assembly of shim/entries fills both, as the loader relocates the shim. */
extern _Atomic(entry) slots[] __attribute__((visibility("hidden")));
extern uintptr_t first_entry __attribute__((visibility("hidden")));

/* The exported function itself, which follows its slot. */
entry slot_entry(enum table table, enum function function);

/* What a slot holds while it is not bound. */
entry slot_thunk(unsigned slot);
