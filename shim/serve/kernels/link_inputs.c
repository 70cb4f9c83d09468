#include "serve/kernels/link_inputs.h"

#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/readable.h"
#include "dispatch/bind.h"
#include "image/cubin.h"
#include "serve/kernels/retarget.h"

#include <stdlib.h>

static int add_data(const struct addition *call, const void *bytes, size_t size)
{
    return ((cuLinkAddData_type *)bind_target(TABLE_DRIVER, call->add_data))(
        call->state, call->type, (void *)bytes, size, call->name, call->count, (int *)call->options,
        call->values);
}

static int add_candidate(struct repair *repair, struct buffer candidate)
{
    return add_data(repair->context, candidate.bytes, candidate.size);
}

/* A link may be for another GPU than the context's. Its 'a' and 'f' are in the upper half. */
static struct gpus follow_target(struct link_job *link)
{
    enum { TARGET_A = 0x10000, TARGET_F = 0x20000 };
    int target = jit_option(&link->options, JIT_TARGET, 0);
    struct gpus gpus = gpus_of_context();
    if (target && gpus.count)
        gpus.architectures[0] = target & UINT16_MAX;
    if (target & (TARGET_A | TARGET_F))
        link->suffix = stricter_suffix(link->suffix, target & TARGET_A ? 'a' : 'f');
    return gpus;
}

static void diagnose(struct repair *repair, struct link_job *link, struct addition *call)
{
    repair->load = add_candidate;
    repair->context = call;
    repair->origin.address = call->bytes;
    if (!jit_options_take(&repair->options, call->count, call->options, call->values))
        return;
    repair->gpus = follow_target(link);
    if (call->type <= INPUT_FATBIN && image_open(&repair->image, call->bytes, call->size) &&
        image_is_whole(&repair->image))
        repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
    else
        repair->image = (struct image){0};
}

/* From then on the driver gets no input, and cuLinkComplete has a compiler do the whole link. */
static bool take_over(struct link_job *link, struct repair *repair, int release)
{
    bool may_use_ptxas = !link->inputs && repair_may_use(repair, REMEDY_PTXAS) &&
                         !jit_options_need_driver(&link->options);
    repair->job = (struct compiler_job){
        .release = link->lacks_an_input || config_remedy() == REMEDY_LOWER ? 0 : release,
        .is_link = true};
    if (repair->job.release &&
        ((config_allows(REMEDY_JITLINK) && compiler_find(REMEDY_JITLINK, release, NULL)) ||
         (may_use_ptxas && compiler_find(REMEDY_PTXAS, release, NULL))))
        link->release = release;
    return link->release;
}

/* If it returns true, repair->status is the answer. Otherwise the driver gets the original. */
static bool repair_input(struct repair *repair, struct link_job *link)
{
    int release = repair->diagnosis.fit == FIT_NEWER_PTX
                      ? driver_of_ptx_version(repair->diagnosis.ptx_version)
                      : 0;
    bool is_first =
        (repair_prefers(repair, REMEDY_PTXAS) || repair_prefers(repair, REMEDY_JITLINK)) &&
        !jit_options_need_driver(&link->options);
    bool is_answered = (is_first && take_over(link, repair, release)) ||
                       repair_by_lowering(repair) || take_over(link, repair, release);
    free(repair->result.bytes);
    if (link->release)
        repair->status = STATUS_SUCCESS;
    if (!is_answered && !repair->is_retargeted)
        explain_failure(repair->origin, &repair->diagnosis, repair->gpus.driver, repair->lowering,
                        &repair->job);
    return is_answered;
}

static bool is_machine_code(const struct repair *repair, const struct addition *call)
{
    return call->type != INPUT_PTX && call->type < INPUT_TYPES && !repair->diagnosis.ptx_version;
}

/* The release of nvJitLink that machine code needs. 0 if the driver's own linker is new enough. */
static int release_to_link(const struct repair *repair, const struct addition *call)
{
    int driver = repair->gpus.driver;
    int release = call->type == INPUT_CUBIN && repair->image.bare.kind
                      ? toolkit_release_in(call->bytes, call->size)
                      : 0;
    /* An archive does not say, nor does compressed code. */
    if (!release)
        return driver >= FIRST_JITLINK ? driver + 10 : 0;
    return release > driver && release / 1000 == driver / 1000 ? release : 0;
}

/* Takes the driver's answer to the original, and gives the program's. */
static int after_addition(struct repair *repair, struct link_job *link, int status)
{
    const struct addition *call = repair->context;
    if (status != STATUS_NO_CODE && status != STATUS_NEWER_PTX)
        return repair_explain_status(repair, status);
    if (status == STATUS_NEWER_PTX && repair_turns_to_ptx(repair)) {
        jit_options_restore(&link->options);
        return repair_input(repair, link) ? repair->status : status;
    }
    if (!is_machine_code(repair, call) || repair->diagnosis.gpu_without_code || !repair->gpus.count)
        return repair_explain_status(repair, status);
    int release = release_to_link(repair, call);
    if (take_over(link, repair, release))
        return STATUS_SUCCESS;
    if (release)
        explain_refused_machine_code(repair->origin, repair->gpus.driver, &repair->job);
    return status;
}

/* The program may free its input as soon as the call returns. */
static int keep_input(struct link_job *link, const struct repair *repair)
{
    const struct addition *call = repair->context;
    bool is_valid = (unsigned)call->type < INPUT_TYPES && call->size &&
                    memory_is_readable(call->bytes, call->size);
    struct input *input = is_valid ? calloc(1, sizeof *input) : NULL;
    if (!input || !buffer_append(&input->copy, call->bytes, call->size)) {
        free(input);
        link->lacks_an_input = true;
        return !link->release ? STATUS_SUCCESS
               : is_valid     ? STATUS_OUT_OF_MEMORY
                              : STATUS_INVALID_VALUE;
    }
    input->type = call->type;
    input->copy.size = call->size;
    input->options = repair->options;
    jit_options_keep_settings(&input->options);
    input->is_held_back = link->release;
    *link->end = input;
    link->end = &input->next;

    link->add_data = call->add_data;
    link->gpu = repair->gpus.count ? repair->gpus.architectures[0] : link->gpu;
    link->has_machine_code |= is_machine_code(repair, call);
    link->suffix = stricter_suffix(link->suffix, repair->diagnosis.suffix);
    if (repair->diagnosis.fit == FIT_NEWER_PTX &&
        repair->diagnosis.ptx_version > link->newest.ptx_version)
        link->newest = repair->diagnosis;
    return STATUS_SUCCESS;
}

int link_add_original(const struct addition *call, enum function add_file)
{
    if (add_file == FUNCTION_COUNT)
        return add_data(call, call->bytes, call->size);
    return ((cuLinkAddFile_type *)bind_target(TABLE_DRIVER, add_file))(
        call->state, call->type, call->name, call->count, (int *)call->options, call->values);
}

static int add_diagnosed(struct repair *repair, struct link_job *link, enum function add_file)
{
    if (!link->release && (repair->diagnosis.fit == FIT_USABLE || !repair_input(repair, link)))
        repair->status = after_addition(repair, link, link_add_original(repair->context, add_file));
    if (link->release)
        jit_options_report_no_log(&repair->options);
    return repair->status ? repair->status : keep_input(link, repair);
}

/* The retargeted input is added as if the program had given it. */
static int add_retargeted(const struct repair *original, struct link_job *link, struct buffer bytes)
{
    int gpu = original->diagnosis.gpu_without_code;
    struct addition call = *(struct addition *)original->context;
    call.bytes = bytes.bytes;
    call.size = bytes.size;
    struct repair repair = {.is_retargeted = true};
    diagnose(&repair, link, &call);
    repair.origin = original->origin;
    int status = add_diagnosed(&repair, link, FUNCTION_COUNT);
    if (status == STATUS_SUCCESS)
        explain_retargeting(repair.origin, gpu);
    if (!is_refusal(status))
        return status;
    repair.status = STATUS_INVALID_PTX;
    repair_explain_retargeting(&repair, gpu);
    return STATUS_NO_CODE;
}

int link_add_input(struct link_job *link, struct addition *call, enum function add_file)
{
    struct repair repair = {.origin.path = add_file == FUNCTION_COUNT ? NULL : call->name};
    struct buffer retargeted = {0};
    diagnose(&repair, link, call);
    int status = retarget_is_wanted(&repair.image, &repair.diagnosis) &&
                         retarget_image(&repair.image, &repair.gpus, repair.origin, &retargeted)
                     ? add_retargeted(&repair, link, retargeted)
                     : add_diagnosed(&repair, link, add_file);
    free(retargeted.bytes);
    return status;
}

int link_add_held_back(struct link_job *link, void *state, const struct compiler_job *job)
{
    for (struct input *input = link->inputs; input; input = input->next) {
        if (!input->is_held_back)
            continue;
        struct addition call = {.add_data = link->add_data,
                                .state = state,
                                .type = input->type,
                                .bytes = input->copy.bytes,
                                .size = input->copy.size,
                                .name = "image",
                                .count = input->options.count,
                                .options = input->options.names,
                                .values = input->options.given};
        struct repair repair = {.origin.path = "an input of cuLinkComplete", .job = *job};
        diagnose(&repair, link, &call);
        if (repair.diagnosis.fit == FIT_USABLE) {
            repair.status = add_data(&call, call.bytes, call.size);
        } else if (!repair_by_lowering(&repair)) {
            explain_failure(repair.origin, &repair.diagnosis, repair.gpus.driver, repair.lowering,
                            job);
            repair.status = STATUS_NEWER_PTX;
        }
        free(repair.result.bytes);
        if (repair.status == STATUS_NO_CODE && is_machine_code(&repair, &call))
            explain_refused_machine_code(repair.origin, repair.gpus.driver, job);
        if (repair.status)
            return repair.status;
        input->is_held_back = false;
    }
    return STATUS_SUCCESS;
}
