#include "serve/kernels/repair.h"

#include "base/config.h"
#include "base/status.h"
#include "find/companion.h"
#include "find/library.h"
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
static bool try_candidate(struct repair *repair, struct buffer candidate, const char *remedy)
{
    repair->status = repair->load(repair, candidate);
    if (repair->status == STATUS_SUCCESS) {
        if (repair->diagnosis.fit != FIT_USABLE || !repair->is_retargeted)
            explain_repair(repair->origin, &repair->diagnosis, remedy);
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
    else if (is_newer && config_remedy() == REMEDY_JITLINK)
        repair->lowering = LOWERING_NOT_ALLOWED;
    else
        repair->lowering = lower_image(&repair->image, &repair->gpus, &lowered);
    if (repair->lowering != LOWERED) {
        free(lowered.bytes);
        return false;
    }
    if (try_candidate(repair, lowered,
                      is_newer ? "lowered to the driver's version" : "decompressed"))
        return true;
    repair->lowering = why_lowered_code_was_refused(repair);
    return false;
}

bool repair_may_use_jitlink(const struct repair *repair)
{
    return repair->diagnosis.fit == FIT_NEWER_PTX && config_remedy() != REMEDY_LOWER &&
           repair->diagnosis.unpacked_size <= MAX_UNPACKED_SIZE &&
           repair->lowering != LOWERING_FOUND_DAMAGE;
}

/* Lowering would hand the code to an older compiler, and bring back bugs that have been fixed. */
bool repair_prefers_jitlink(const struct repair *repair)
{
    const struct gpus *gpus = &repair->gpus;
    bool is_later_major =
        driver_of_ptx_version(repair->diagnosis.ptx_version) / 1000 > gpus->driver / 1000;
    /* Under CUDA_FORCE_PTX_JIT the driver would pass over nvJitLink's machine code too. */
    bool is_ptx_forced = gpus->only_ptx && !gpu_is_tegra(gpus->architectures[0]);
    return repair_may_use_jitlink(repair) && !repair->spares_jitlink && !is_later_major &&
           !is_ptx_forced && !jit_options_need_driver(&repair->options);
}

static bool repair_by_jitlink(struct repair *repair, struct jitlink *job)
{
    struct buffer compiled = {0};
    struct compilation compilation = {&repair->image, &repair->gpus, &repair->options,
                                      repair->needs_wrapper, job};
    if (!compile_image(compilation, &compiled)) {
        free(compiled.bytes);
        return false;
    }
    if (try_candidate(repair, compiled,
                      job->was_cached ? "compiled by nvJitLink in an earlier load"
                                      : "compiled by nvJitLink"))
        return true;
    job->release = 0; /* it is there, so installing it is no cure */
    return false;
}

static bool try_remedies(struct repair *repair, struct jitlink *job)
{
    bool is_first = repair_prefers_jitlink(repair);
    return (is_first && repair_by_jitlink(repair, job)) || repair_by_lowering(repair) ||
           (!is_first && repair_may_use_jitlink(repair) && repair_by_jitlink(repair, job));
}

void repair_explain_retargeting(const struct repair *repair, const struct jitlink *job, int gpu)
{
    char obstacle[MAX_OBSTACLE];
    struct buffer lowered = {0};
    bool has_complaint = *job->complaint;
    snprintf(obstacle, sizeof obstacle, "%s",
             has_complaint ? job->complaint : lowering_problem(repair->lowering));
    if (!has_complaint && repair->status == STATUS_INVALID_PTX &&
        lower_image(&repair->image, &repair->gpus, &lowered) == LOWERED)
        ask_for_complaint(lowered.bytes, obstacle, sizeof obstacle);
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
    struct jitlink job = {0};
    bool is_answered = false;
    if (retarget_image(&original, &repair->gpus, repair->origin, &retargeted) &&
        image_open(&repair->image, retargeted.bytes, SIZE_UNKNOWN)) {
        repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
        repair->is_retargeted = true;
        is_answered = try_remedies(repair, &job);
        if (!is_answered)
            repair_explain_retargeting(repair, &job, diagnosis.gpu_without_code);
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
    struct jitlink job = {0};
    if (try_remedies(repair, &job))
        return true;
    explain_failure(repair->origin, &repair->diagnosis, repair->gpus.driver, repair->lowering,
                    repair_may_use_jitlink(repair) ? &job : NULL);
    return false;
}

void repair_open_libraries(void)
{
    int driver = config_fallback() == FALLBACK_STUB ? 0 : library_version(TABLE_DRIVER);
    if (!driver)
        return;
    companion_keep(decompressor_find(COMPRESSION_ZSTD));
    companion_keep(decompressor_find(COMPRESSION_LZ4));
    if (config_remedy() != REMEDY_LOWER)
        companion_keep(jitlink_find(driver_of_ptx_version(ptx_version_of_driver(driver) + 1)));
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
