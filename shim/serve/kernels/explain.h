/* The lines about images. Each kind of warning is printed once; repeats are for CUDASHIM_LOG=info.
 */
#pragma once

#include "serve/kernels/job.h"
#include "serve/kernels/lower.h"

/* A file, or else the address at which the program has the image. */
struct origin {
    const char *path;
    const void *address;
};

void explain_repair(struct origin origin, const struct diagnosis *diagnosis, enum remedy remedy,
                    bool was_cached);

/* In these, a job's release is 0 where no compiler could be of use. */
void explain_lowering(struct origin origin, const struct diagnosis *diagnosis, int driver,
                      const struct compiler_job *job);
void explain_failure(struct origin origin, const struct diagnosis *diagnosis, int driver,
                     enum lowering lowering, const struct compiler_job *job);
void explain_refused_machine_code(struct origin origin, int driver, const struct compiler_job *job);

void explain_register_limit(int release_of_jitlink);

/* Such as "ptxas says: Unknown modifier '.x'", from what it printed and the signal that ended it.
 */
void word_complaint(char complaint[MAX_COMPLAINT], const char *who, const char *log, int signal);

/* A phrase such as "it is damaged". */
const char *lowering_problem(enum lowering lowering);

void explain_retargeting(struct origin origin, int gpu);
void explain_refused_retargeting(struct origin origin, int gpu, const char *obstacle);

/* What error 209 would be about. It outlives the image, since the error may come much later. */
struct missing_code {
    const void *address;
    int gpu; /* 0 where nothing is missing */
    char present[200];
};

struct missing_code missing_code_of(const struct image *image, const void *address, int gpu);
void explain_missing_code(const struct missing_code *missing, const char *path);

/* A runtime loads registered images out of the shim's sight. These note what may go wrong there,
 * and the line is printed if the program reads that error from the runtime. */
void expect_missing_code(const struct missing_code *missing);
void expect_refused_ptx(int ptx_version, int driver);
void expect_late_repair(void);
void explain_expected_error(int status);
