/* PTX 9.1 allows `.volatile` on local memory, and nvcc writes that for a volatile local variable.
 * Every version allows it on a generic address, so these two do the same:
 *
 *     @%p1 ld.volatile.local.f32 %f4, [%rd4+8];
 *     { .reg .u64 a; mov.u64 a, %rd4; add.u64 a, a, 0+8; cvta.local.u64 a, a;
 *       @%p1 ld.volatile.f32 %f4, [a]; }
 *
 * It would not do to drop `.volatile`. After `volatile float t = a * b`, ptxas would then fuse
 * `t + c` into one operation, which rounds differently. */
#pragma once

#include <stddef.h>

enum { FIRST_PTX_WITH_VOLATILE_LOCALS = 91 };

/* Gives the size of the text with each such access rewritten, and writes it unless `out` is NULL.
 * The size is the same only if there is none. Every line keeps its number. */
size_t ptx_rewrite_volatile_locals(const char *text, size_t size, char *out);
