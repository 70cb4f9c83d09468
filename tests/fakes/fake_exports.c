#include "fake.h"

#define X(name)                                                                                    \
    long name(FAKE_PARAMETERS)                                                                     \
    {                                                                                              \
        return fake_answer(&(struct fake_call){MAJOR,                                              \
                                               #name,                                              \
                                               {w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11}, \
                                               {r0, r1, r2, r3, r4, r5, r6, r7, r8},               \
                                               &blob,                                              \
                                               0});                                                \
    }
#include "names.h"
