/* Tells whether NVIDIA's runtime is what calls the driver, be it shared or linked statically. */
#pragma once

struct runtime_in_memory {
    int major;        /* 0 for no runtime, and for a second question about the same one */
    const char *file; /* as the loader has it, so empty for the program */
};

/* `constant` is a string that the caller has passed, and so lies among its other constants. */
struct runtime_in_memory runtime_around(const char *constant);
