/* The program or library that an image lies in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct owner {
    char file[500]; /* empty for an address that lies in none */
    size_t offset;
};

struct owner owner_of(const void *address);

/* Whether the same file has kernels for this GPU in another fat binary. NCCL, for one, has some
 * for sm_100 alone, and asks for each of its kernels to learn which the GPU can run. */
bool owner_serves_gpu(const void *address, int gpu);
