/* Each architecture gives assembly these macros:
 *
 *   jump TARGET        a whole function that jumps to another
 *   jump_through SLOT  the same, through the pointer at SLOT
 *   thunk INDEX        enters bind_and_jump with the index of a slot
 *   point_slots_at_thunks COUNT   a whole function that gives each slot its first value, and
 *                      sets first_entry
 *   binder [CALLEE]    defines bind_and_jump, which saves every argument register, calls
 *                      bind_slot or CALLEE with the index, the return address and the saved
 *                      integer arguments, and jumps to the result
 *   sort_dlsym_call OTHER   the start of a function with the arguments of dlsym. It goes on for a
 *                      name such as cuInit or cudaFree, and jumps to OTHER for one such as cos or
 *                      curl_easy_init
 *   jump_through_lazy POINTER, FIND   a whole function of two arguments that jumps through
 *                      POINTER, or while that is NULL, to what FIND returns */
#pragma once

#include "base/machine.h"

#ifdef __x86_64__
#include "x86_64.h"
#else
#include "aarch64.h"
#endif
