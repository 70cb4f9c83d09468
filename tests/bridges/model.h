/* A small CUDA behind the fakes, for tests that call the shim in their own process, with NVIDIA's
 * headers. Work on a stream stays pending until something waits for it. */
#pragma once

#include "../fakes/fake.h"
#include "harness.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

#define STREAM(number) ((cudaStream_t)(number))
#define HOST_KERNEL ((const void *)0x1000)
#define LIBRARY_KERNEL ((const void *)0x2000)
enum {
    CONTEXT = 0xc0,
    GREEN_CONTEXT = 0xc1,
    FUNCTION = 0xf0,
    LIBRARY_FUNCTION = 0xf1,
    SYMBOL_ADDRESS = 0x5000
};

extern struct model {
    bool is_uninitialised, has_context, is_context_inactive, is_capturing, is_gpu_busy;
    size_t capacity, allocated;
    int events;
    const char *failing;
    int failure;
} model;

/* Chooses the fakes' releases and CUDASHIM_FALLBACK. Comes before a test's first call. */
void model_start(const char *driver, const char *runtime, const char *fallback);
/* As cudaDeviceReset does: memory and events are gone, and addresses are used again. */
void model_reset(void);

int times_called(const char *name);
/* A word of the latest call of that function, which must have been called. */
uintptr_t argument(const char *name, int index);
/* The same for an int, of which the caller may leave the word's upper half as it was. */
int int_argument(const char *name, int index);
/* From now on, each call of `name` copies `size` bytes from where that word points. */
void copy_argument(const char *name, int index, void *to, size_t size);
/* From now on, each call of `name` writes `size` bytes, `offset` past where that word points. */
void fill_argument(const char *name, int index, size_t offset, const void *from, size_t size);

/* The latest call of `name` had these small numbers or pointers, from its word `first` on. */
#define ASSERT_SENT(name, first, ...)                                                              \
    do {                                                                                           \
        const uintptr_t words[] = {__VA_ARGS__};                                                   \
        for (int at = 0; at < (int)(sizeof words / sizeof *words); at++)                           \
            ck_assert_msg(words[at] == (words[at] >> 32 ? argument(name, (first) + at)             \
                                                        : (unsigned)argument(name, (first) + at)), \
                          "word %d of %s was %#lx", (first) + at, name,                            \
                          argument(name, (first) + at));                                           \
    } while (0)

#define ck_assert_fails(call, status)                                                              \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_int_eq(cudaGetLastError(), status);                                              \
    } while (0)
#define ck_assert_works(call) ck_assert_fails(call, cudaSuccess)
