#include "serve/kernels/repair.h"

#include "base/config.h"
#include "base/status.h"
#include "serve/kernels/compile.h"
#include "serve/kernels/retarget.h"

#include <stdio.h>
#include <stdlib.h>

bool repair_is_needed(struct repair *repair, const void *bytes, size_t size,
                      struct gpus (*find_gpus)(void))
{
    repair->origin.address = bytes;
    if (!image_open(&repair->image, bytes, size))
        return false;
    /* A wrapper may be the shim's own copy, which lies in no file of the program's. */
    if (repair->image.form == IMAGE_WRAPPER)
        repair->origin.address = repair->image.fatbin.bytes;
    repair->gpus = find_gpus();
    repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
    return (repair->diagnosis.fit != FIT_USABLE ||
            retarget_is_wanted(&repair->image, &repair->diagnosis)) &&
           image_is_whole(&repair->image);
}

bool repair_turns_to_ptx(struct repair *repair)
{
    if (repair->diagnosis.fit != FIT_USABLE ||
        !image_rests_on_machine_code(&repair->image, &repair->gpus) ||
        !image_is_whole(&repair->image))
        return false;
    jit_options_restore(&repair->options);
    repair->gpus.only_ptx = true;
    repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
    return true;
}

/* Takes the candidate over. */
static bool try_candidate(struct repair *repair, struct buffer candidate, enum remedy remedy)
{
    repair->status = repair->load(repair, candidate);
    if (repair->status == STATUS_SUCCESS) {
        if (repair->diagnosis.fit != FIT_USABLE || !repair->is_retargeted)
            explain_repair(repair->origin, &repair->diagnosis, remedy, repair->job.was_cached);
        repair->result = candidate;
        return true;
    }
    free(candidate.bytes);
    if (!is_refusal(repair->status))
        return true;
    jit_options_restore(&repair->options);
    return false;
}

static enum lowering why_lowered_code_was_refused(const struct repair *repair)
{
    if (repair->diagnosis.fit != FIT_NEWER_PTX)
        return LOWERED;
    if (repair->status == STATUS_INVALID_PTX)
        return LOWERING_LACKS_INSTRUCTIONS;
    for (size_t index = 0; index < repair->image.input_count; index++) {
        struct code code;
        if (fatbin_fit(image_input(&repair->image, index), repair->gpus.architectures[0],
                       repair->gpus.driver, repair->gpus.only_ptx, &code) < FIT_NO_CODE &&
            code.kind == CODE_CUBIN)
            return LOWERING_LACKS_LINKER;
    }
    return LOWERED;
}

bool repair_by_lowering(struct repair *repair)
{
    struct buffer lowered = {0};
    bool is_newer = repair->diagnosis.fit == FIT_NEWER_PTX;
    if (repair->diagnosis.unpacked_size > MAX_UNPACKED_SIZE)
        repair->lowering = LOWERING_TOO_LARGE;
    else if (is_newer && !config_allows(REMEDY_LOWER))
        repair->lowering = LOWERING_NOT_ALLOWED;
    else
        repair->lowering = lower_image(&repair->image, &repair->gpus, &lowered);
    if (repair->lowering != LOWERED) {
        free(lowered.bytes);
        return false;
    }
    if (try_candidate(repair, lowered, REMEDY_LOWER)) {
        if (is_newer && repair->result.bytes && config_remedy() == REMEDY_AUTO)
            explain_lowering(repair->origin, &repair->diagnosis, repair->gpus.driver, &repair->job);
        return true;
    }
    repair->lowering = why_lowered_code_was_refused(repair);
    return false;
}

static bool is_of_later_major(const struct repair *repair)
{
    return driver_of_ptx_version(repair->diagnosis.ptx_version) / 1000 > repair->gpus.driver / 1000;
}

/* ptxas would define for itself a variable that the driver was to bind to the host's. */
bool repair_may_use(const struct repair *repair, enum remedy compiler)
{
    return repair->diagnosis.fit == FIT_NEWER_PTX && config_allows(compiler) &&
           repair->diagnosis.unpacked_size <= MAX_UNPACKED_SIZE &&
           (compiler == REMEDY_JITLINK ||
            !(is_of_later_major(repair) || jit_options_need_driver(&repair->options)));
}

/* Lowering would hand the code to an older compiler, and bring back bugs that have been fixed. */
bool repair_prefers(const struct repair *repair, enum remedy compiler)
{
    /* Under CUDA_FORCE_PTX_JIT the driver would pass over the compiler's machine code too. */
    bool is_ptx_forced = repair->gpus.only_ptx && !gpu_is_tegra(repair->gpus.architectures[0]);
    return repair_may_use(repair, compiler) && !is_ptx_forced && !is_of_later_major(repair) &&
           !jit_options_need_driver(&repair->options) &&
           !(repair->is_speculative && compiler == REMEDY_JITLINK);
}

static bool repair_by_compiling(struct repair *repair, bool is_before_lowering)
{
    struct compiler_job *job = &repair->job;
    for (job->remedy = REMEDY_PTXAS; job->remedy < REMEDY_LOWER; job->remedy++) {
        struct buffer compiled = {0};
        if (!repair_may_use(repair, job->remedy) ||
            repair_prefers(repair, job->remedy) != is_before_lowering)
            continue;
        job->release = driver_of_ptx_version(repair->diagnosis.ptx_version);
        if (!compile_image((struct compilation){&repair->image, &repair->gpus, &repair->options,
                                                repair->needs_wrapper, job},
                           &compiled))
            free(compiled.bytes);
        else if (try_candidate(repair, compiled, job->remedy))
            return true;
        else
            snprintf(job->complaint, sizeof job->complaint,
                     "the driver refuses what %s makes of it", compiler_label(job->remedy));
    }
    return false;
}

static bool try_remedies(struct repair *repair)
{
    repair->job = (struct compiler_job){0};
    return repair_by_compiling(repair, true) || repair_by_lowering(repair) ||
           repair_by_compiling(repair, false);
}

void repair_explain_retargeting(const struct repair *repair, int gpu)
{
    char obstacle[MAX_COMPLAINT];
    struct buffer lowered = {0};
    bool has_complaint = *repair->job.complaint;
    snprintf(obstacle, sizeof obstacle, "%s",
             has_complaint ? repair->job.complaint : lowering_problem(repair->lowering));
    if (!has_complaint && repair->status == STATUS_INVALID_PTX &&
        lower_image(&repair->image, &repair->gpus, &lowered) == LOWERED)
        ask_for_complaint(lowered.bytes, obstacle);
    free(lowered.bytes);
    explain_refused_retargeting(repair->origin, gpu, obstacle);
}

/* The retargeted image goes through the remedies as if the program had given it. If it fails, the
 * original is put back, for the GPUs that it does serve and for the driver's error 209. */
static bool repair_by_retargeting(struct repair *repair)
{
    struct image original = repair->image;
    struct diagnosis diagnosis = repair->diagnosis;
    struct buffer retargeted = {0};
    bool is_answered = false;
    if (retarget_image(&original, &repair->gpus, repair->origin, &retargeted) &&
        image_open(&repair->image, retargeted.bytes, SIZE_UNKNOWN)) {
        repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
        repair->is_retargeted = true;
        is_answered = try_remedies(repair);
        if (!is_answered)
            repair_explain_retargeting(repair, diagnosis.gpu_without_code);
        else if (repair->result.bytes)
            explain_retargeting(repair->origin, diagnosis.gpu_without_code);
    }
    free(retargeted.bytes);
    repair->image = original;
    if (!repair->result.bytes) {
        repair->diagnosis = diagnosis;
        repair->is_retargeted = false;
    }
    return is_answered;
}

bool repair_image(struct repair *repair)
{
    if (retarget_is_wanted(&repair->image, &repair->diagnosis)) {
        if (repair_by_retargeting(repair))
            return true;
        if (repair->diagnosis.fit == FIT_USABLE)
            return false;
    }
    if (try_remedies(repair))
        return true;
    explain_failure(repair->origin, &repair->diagnosis, repair->gpus.driver, repair->lowering,
                    &repair->job);
    return false;
}

int repair_explain_status(const struct repair *repair, int status)
{
    int gpu = repair->diagnosis.gpu_without_code;
    if (gpu && is_refusal(status)) {
        struct missing_code missing = missing_code_of(&repair->image, repair->origin.address, gpu);
        explain_missing_code(&missing, repair->origin.path);
    }
    return status;
}
