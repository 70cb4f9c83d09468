/* The shim's own versions of CUDA functions, as symbols.list declares them. Each gives NULL where
 * the list declares none. This is all that the core knows of bridges and emulation. */
#pragma once

#include "base/functions.h"

entry own_stub_of(enum function function);
entry bridge_of(enum function function);
entry emulation_of(enum function function);
entry wrapper_of(enum table table, enum function function);

/* Whether any capability attribute would disagree with the routes of the table. */
bool capabilities_need_wrapping(enum table table);

/* Gives an implementation a further name that the list expects. */
#define ALIAS(name, target) extern __typeof__(target)(name) __attribute__((alias(#target)))
