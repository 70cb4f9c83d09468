/* Older compilers get some integer arithmetic wrong. A guard rewrites one instruction into others
 * that mean the same on every GPU, and in which the faulty optimisation sees nothing to do. */
#pragma once

#include "image/ptx.h"

#include <stdio.h>

struct guarding {
    FILE *out;
    int driver; /* its CUDA release, as 13000 */
    /* In the current function, by a hash of operands. A collision only costs a needless guard. */
    struct {
        char first_comparison[1 << 16]; /* of a pair: 's' or 'u' */
        bool is_widened[1 << 16];
    } seen;
};

/* False, with nothing written, for an instruction that needs no guard. */
bool ptx_write_guarded(struct guarding *guarding, const struct ptx_instruction *instruction);
