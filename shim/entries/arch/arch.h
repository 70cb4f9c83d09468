/* Each architecture gives C its ELF machine and the distance between entries, and gives assembly:
 *
 *   jump TARGET        a whole function that jumps to another
 *   jump_through SLOT  the same, through the pointer at SLOT
 *   thunk INDEX        enters bind_and_jump with the index of a slot
 *   point_slots_at_thunks COUNT   a whole function that gives each slot its first value
 *   binder             defines bind_and_jump, which calls bind_slot(index, return address) with
 *                      every argument register saved, and jumps to the result */
#pragma once

#if defined(__x86_64__) && defined(__LP64__)
#include "x86_64.h"
#elif defined(__aarch64__) && defined(__LP64__)
#include "aarch64.h"
#else
#error "cudashim supports x86-64 and aarch64"
#endif
