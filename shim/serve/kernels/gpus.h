/* What an image must run on. */
#pragma once

#include <stdbool.h>

enum { MAX_ARCHITECTURES = 8 };

struct gpus {
    int driver; /* its CUDA release */
    bool only_ptx;
    int count;
    int architectures[MAX_ARCHITECTURES]; /* each once */
};

/* Neither initialises CUDA. With no context, or no device, the count is 0. */
struct gpus gpus_of_context(void);
struct gpus gpus_visible(void);

/* For a call to the runtime, which is about to initialise the driver itself. */
struct gpus gpus_of_runtime(void);

/* A user who forbids the driver to compile PTX wants to learn that the program needs it to. */
bool jit_is_disabled(void);
