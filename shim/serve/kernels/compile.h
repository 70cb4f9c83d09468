/* An image of machine code, which a compiler makes from one of PTX. */
#pragma once

#include "serve/kernels/image.h"
#include "serve/kernels/job.h"

struct compilation {
    const struct image *image;
    const struct gpus *gpus;
    const struct jit_options *options;
    bool needs_wrapper;
    struct compiler_job *job; /* names the compiler, and tells why it failed */
};

/* Writes a cubin, or for several GPUs a fat binary, or a wrapper of one if that is needed. */
bool compile_image(struct compilation compilation, struct buffer *out);
