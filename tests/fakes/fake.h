/* A recording fake of the driver or of one runtime. It exports the names of one release, and hands
 * every call, with every register and stack word that could hold an argument, to one function.
 *
 *   FAKE_TRACE=N            prints each call, with N words
 *   FAKE_FAIL=NAME:STATUS   makes that function fail */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FAKE_WORDS = 12, FAKE_REALS = 9 };

/* As large as cudaIpcMemHandle_t, which CUDA passes by value. */
struct fake_blob {
    uintptr_t words[8];
};

struct fake_call {
    int major; /* 0 for the driver */
    const char *name;
    uintptr_t words[FAKE_WORDS];
    double reals[FAKE_REALS];
    const struct fake_blob *blob;
    long result;
};

#define FAKE_PARAMETERS                                                                            \
    uintptr_t w0, uintptr_t w1, uintptr_t w2, uintptr_t w3, uintptr_t w4, uintptr_t w5,            \
        uintptr_t w6, uintptr_t w7, uintptr_t w8, uintptr_t w9, uintptr_t w10, uintptr_t w11,      \
        double r0, double r1, double r2, double r3, double r4, double r5, double r6, double r7,    \
        double r8, struct fake_blob blob

long fake_answer(struct fake_call *call);

/* A program that defines this sees each call first, and returns true if it has set the result. */
bool fake_hook(struct fake_call *call);
