/* What the example programs share. With no device, each says so and exits with 0. */
#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check((int)(call), #call)

static inline void check(int status, const char *call)
{
    if (status) {
        printf("%s failed: %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

#define SKIP(reason) (printf("skipped: %s\n", reason), EXIT_SUCCESS)

/* __global__ void square(unsigned *values) { values[threadIdx.x] *= values[threadIdx.x]; } */
#define SQUARE_PTX                                                                                 \
    ".version 7.0\n.target sm_75\n.address_size 64\n"                                              \
    ".visible .global .u32 answer = 42;\n"                                                         \
    ".visible .entry square(.param .u64 values) {\n"                                               \
    "  .reg .u32 i, value; .reg .u64 at;\n"                                                        \
    "  ld.param.u64 at, [values]; mov.u32 i, %tid.x; mad.wide.u32 at, i, 4, at;\n"                 \
    "  ld.u32 value, [at]; mul.lo.u32 value, value, value; st.u32 [at], value; ret;\n}\n"
