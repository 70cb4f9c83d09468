/* The registry of the shim's own versions of CUDA functions, generated from symbols.list. It is all
 * that this layer knows of shim/serve. Each gives NULL where the list declares none. */
#pragma once

#include "base/functions.h"

entry own_stub_of(enum function function);
entry emulation_of(enum function function);
entry bridge_of(enum table table, enum function function);
entry wrapper_of(enum table table, enum function function);

/* One bit for each group that the function's wrapper belongs to in that table. */
unsigned wrap_groups_of(enum table table, enum function function);

/* The release that newer= gives for the function in that table, or 0. */
int newest_values_of(enum table table, enum function function);

/* What GROUP_needs_wrapper says; false for a group that is started instead. */
bool group_asks_for(enum wrap_group group, enum table table, enum function function);

/* A twin passes its arguments on unseen. On both architectures an integer or a pointer fills one
 * register or stack word, and the callee ignores words that it does not take. */
typedef uintptr_t word;
enum { MAX_TWIN_WORDS = 11 };
int bridge_twin(enum table table, enum function twin, const word arguments[MAX_TWIN_WORDS]);
int bridge_contextless_twin(enum table table, enum function twin,
                            const word arguments[MAX_TWIN_WORDS]);
