/* The second remedy: NVIDIA's nvJitLink makes machine code of PTX that the driver cannot compile.
 * A job is jitlink_begin, each input, jitlink_complete; after a failure the rest do nothing. */
#pragma once

#include "base/buffer.h"
#include "image/fatbin.h"
#include "serve/kernels/jit_options.h"

enum { FIRST_JITLINK = 12000 };

enum jitlink_input {
    JITLINK_CUBIN = 1,
    JITLINK_PTX = 2,
    JITLINK_FATBIN = 4,
    JITLINK_OBJECT = 5,
    JITLINK_LIBRARY = 6,
};

struct jitlink {
    int release; /* the oldest that will do, as 13050 */
    void *library, *handle;
    bool has_failed;
    char complaint[256]; /* empty where the failure is that none was found */
};

bool jitlink_begin(struct jitlink *job, int ptx_version, struct architecture architecture,
                   const struct jit_options *options);
void jitlink_add(struct jitlink *job, enum jitlink_input kind, const void *bytes, size_t size);

/* Ends the job, whatever became of it. With `cubin` NULL it links nothing. */
bool jitlink_complete(struct jitlink *job, struct buffer *cubin);
