/* The first two remedies: ptxas or nvJitLink makes machine code of PTX that is too new for the
 * driver. A job is job_begin, each input, and job_complete. */
#pragma once

#include "base/buffer.h"
#include "base/request.h"
#include "image/fatbin.h"
#include "serve/kernels/compilers.h"
#include "serve/kernels/jit_options.h"

enum { FIRST_JITLINK = 12000, MAX_COMPLAINT = 256 };

struct compiler_job {
    /* The caller sets these three, which outlast job_begin, as a complaint does. */
    enum remedy remedy;
    int release;  /* the oldest that will do, as 13050 */
    bool is_link; /* its own toolkit would have compiled it with -rdc */

    char complaint[MAX_COMPLAINT]; /* as "ptxas says: ...". Empty while no compiler has failed */
    struct buffer request;
    int gpu, register_limit, threads;
    bool has_failed, was_cached;
};

void job_begin(struct compiler_job *job, struct architecture architecture,
               const struct jit_options *options);

/* ptxas takes one input: PTX, alone or in a fat binary. */
void job_add(struct compiler_job *job, enum part_kind kind, const void *bytes, size_t size);

/* One limit serves all inputs, so the lowest holds. 0 is no limit. */
void job_limit_registers(struct compiler_job *job, int limit);

/* Ends the job, and fills an empty buffer. A compiler runs only for a request that the cache lacks.
 */
bool job_complete(struct compiler_job *job, struct buffer *cubin);
