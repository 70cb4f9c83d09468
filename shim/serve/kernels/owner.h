/* The program or library that an image lies in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A file, or else the address at which the program has the image. */
struct origin {
    const char *path;
    const void *address;
};

struct owner {
    const char *file; /* empty for an address that lies in none */
    size_t offset;
};

struct owner owner_of(struct origin origin);

/* Whether the same file has kernels for this GPU in another fat binary. NCCL, for one, has some
 * for sm_100 alone, and asks for each of its kernels to learn which the GPU can run. */
bool owner_serves_gpu(const void *address, int gpu);
