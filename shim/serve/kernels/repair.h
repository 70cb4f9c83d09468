/* Hands the driver something that it takes, in place of an image that it would refuse. */
#pragma once

#include "serve/kernels/explain.h"
#include "serve/kernels/verdict.h"

struct repair {
    struct origin origin;
    struct image image;
    struct gpus gpus;
    struct diagnosis diagnosis;
    struct jit_options options;
    bool needs_wrapper; /* a runtime takes nothing else */
    bool
        is_speculative; /* it may never be used, and is too much to compile slowly on that chance */

    /* Gives a candidate to the driver, and returns its verdict. */
    int (*load)(struct repair *repair, struct buffer candidate);
    void *context;

    struct buffer result; /* what the driver took. The caller frees it */
    int status;
    enum lowering lowering;
    struct compiler_job job;
    bool is_retargeted;
};

/* Opens and diagnoses the image, and says whether it needs repair. It asks for the GPUs only once
 * the image is of a kind that could. */
bool repair_is_needed(struct repair *repair, const void *bytes, size_t size,
                      struct gpus (*find_gpus)(void));

/* For an image that seemed usable, once the driver has refused its machine code: turns to its PTX,
 * and says whether that needs repair. */
bool repair_turns_to_ptx(struct repair *repair);

/* Tries each remedy. If it returns true, repair->status is the answer to the program's call.
 * Otherwise it has said why, and the driver must be given the original, for its own error. */
bool repair_image(struct repair *repair);

/* The line for a retargeted image that every remedy has failed on. */
void repair_explain_retargeting(const struct repair *repair, int gpu);

/* Lowering alone, which says nothing of a failure. */
bool repair_by_lowering(struct repair *repair);

/* Whether ptxas or nvJitLink may be tried at all, and whether before lowering. */
bool repair_may_use(const struct repair *repair, enum remedy compiler);
bool repair_prefers(const struct repair *repair, enum remedy compiler);

/* Passes on the driver's answer to the original, after the line that error 209 gets. */
int repair_explain_status(const struct repair *repair, int status);
