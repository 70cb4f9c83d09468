/* The driver's linker, cuLink*. Lowered PTX goes to it like any input. It refuses machine code from
 * a newer toolkit, so where an input needs nvJitLink, that takes over the whole link. For that the
 * shim keeps a copy of each input until the link is destroyed. */
#include "base/index.h"
#include "base/mapped_file.h"
#include "base/readable.h"
#include "dispatch/bind.h"
#include "dispatch/call.h"
#include "serve/kernels/lock.h"
#include "serve/kernels/repair.h"

#include <stdlib.h>

enum input_type { INPUT_CUBIN, INPUT_PTX, INPUT_FATBIN, INPUT_OBJECT, INPUT_LIBRARY, INPUT_TYPES };

struct input {
    struct input *next;
    enum input_type type;
    struct buffer copy;
};

/* CUDA lets only one thread use a link at a time. */
struct link_job {
    struct index_entry by_state;
    struct jit_options options;
    struct input *inputs, **end;
    bool lacks_an_input;

    /* From the first input that the driver could not take. */
    struct diagnosis newest;
    struct architecture architecture;
    struct gpus gpus;
    struct buffer cubin;
};

static struct index links;

static struct link_job *find_link(void *state)
{
    kernels_lock();
    struct link_job *link = index_find(&links, key_of_address(state));
    kernels_unlock();
    return link;
}

static int create(enum function function, unsigned count, int *options, void **values, void **state)
{
    struct link_job *link = calloc(1, sizeof *link);
    bool is_kept = link && jit_options_take(&link->options, count, options, values);
    int status =
        ((cuLinkCreate_type *)bind_target(TABLE_DRIVER, function))(count, options, values, state);
    if (status || !is_kept) {
        free(link);
        return status;
    }
    link->end = &link->inputs;
    kernels_lock();
    index_add(&links, &link->by_state, key_of_address(*state));
    kernels_unlock();
    return status;
}

int wrap_cuLinkCreate(unsigned count, int *options, void **values, void **state)
{
    return create(F_cuLinkCreate, count, options, values, state);
}

int wrap_cuLinkCreate_v2(unsigned count, int *options, void **values, void **state)
{
    return create(F_cuLinkCreate_v2, count, options, values, state);
}

int wrap_cuLinkDestroy(void *state)
{
    kernels_lock();
    struct link_job *link = index_take(&links, key_of_address(state));
    kernels_unlock();
    for (struct input *input; link && (input = link->inputs);) {
        link->inputs = input->next;
        free(input->copy.bytes);
        free(input);
    }
    if (link)
        free(link->cubin.bytes);
    free(link);
    return FORWARD(TABLE_DRIVER, cuLinkDestroy, state);
}

static bool keep_input(struct link_job *link, enum input_type type, const void *bytes, size_t size)
{
    struct input *input = type < INPUT_TYPES ? calloc(1, sizeof *input) : NULL;
    if (!input || !memory_is_readable(bytes, size) || !buffer_append(&input->copy, bytes, size)) {
        free(input);
        link->lacks_an_input = true;
        return false;
    }
    input->type = type;
    input->copy.size = size;
    *link->end = input;
    link->end = &input->next;
    return true;
}

static bool is_taken_over(const struct link_job *link)
{
    return link->newest.fit == FIT_NEWER_PTX;
}

static bool take_over(struct link_job *link, const struct repair *repair)
{
    struct code code;
    struct jitlink job;
    int gpu = repair->gpus.architectures[0];
    image_choose(&repair->image, &repair->gpus, gpu, &code);
    struct architecture architecture = {gpu, code.architecture.suffix};
    bool may_try = !link->lacks_an_input && repair_may_use_jitlink(repair);
    if (may_try)
        jitlink_begin(&job, repair->diagnosis.ptx_version, architecture, &link->options);
    if (!may_try || !jitlink_complete(&job, NULL)) {
        explain_failure(repair->origin, &repair->diagnosis, repair->gpus.driver, repair->lowering,
                        may_try ? &job : NULL);
        return false;
    }
    link->newest = repair->diagnosis;
    link->architecture = architecture;
    link->gpus = repair->gpus;
    explain_repair(repair->origin, &repair->diagnosis, "left to nvJitLink, with the whole link");
    return true;
}

struct addition {
    enum function add_data; /* the variant that the program uses */
    void *state;
    int type;
    const void *bytes;
    size_t size;
    const char *name;
    unsigned count;
    int *options;
    void **values;
};

static int add_data(const struct addition *call, const void *bytes, size_t size)
{
    return ((cuLinkAddData_type *)bind_target(TABLE_DRIVER, call->add_data))(
        call->state, call->type, (void *)bytes, size, call->name, call->count, call->options,
        call->values);
}

static int add_candidate(struct repair *repair, struct buffer candidate)
{
    return add_data(repair->context, candidate.bytes, candidate.size);
}

/* A link may be for another GPU than the context's. Its 'a' and 'f' are in the upper half. */
static void follow_target(struct repair *repair, const struct link_job *link)
{
    int target = jit_option(&link->options, JIT_TARGET, 0) & UINT16_MAX;
    if (!target || !repair->gpus.count)
        return;
    repair->gpus.architectures[0] = target;
    repair->diagnosis = image_diagnose(&repair->image, &repair->gpus);
}

/* If it returns true, repair->status is the answer. Otherwise the driver gets the original. */
static bool repair_addition(struct repair *repair, struct link_job *link, struct addition *call)
{
    repair->load = add_candidate;
    repair->context = call;
    if ((call->type == INPUT_PTX || call->type == INPUT_FATBIN) &&
        jit_options_take(&repair->options, call->count, call->options, call->values)) {
        repair_is_needed(repair, call->bytes, call->size, gpus_of_context);
        follow_target(repair, link);
    }
    if (is_taken_over(link)) {
        if (repair->diagnosis.ptx_version > link->newest.ptx_version)
            link->newest.ptx_version = repair->diagnosis.ptx_version;
        return true;
    }
    if (repair->diagnosis.fit == FIT_USABLE || !image_is_whole(&repair->image))
        return false;
    bool is_answered = repair_by_lowering(repair) || take_over(link, repair);
    free(repair->result.bytes);
    if (is_taken_over(link))
        repair->status = STATUS_SUCCESS;
    return is_answered;
}

static int finish_addition(struct link_job *link, const struct addition *call, int status)
{
    if (status || keep_input(link, call->type, call->bytes, call->size) || !is_taken_over(link))
        return status;
    return call->size && call->type < INPUT_TYPES ? STATUS_OUT_OF_MEMORY : STATUS_INVALID_VALUE;
}

static int add_bytes(struct addition call)
{
    struct link_job *link = find_link(call.state);
    struct repair repair = {0};
    if (!link || !repair_addition(&repair, link, &call))
        repair.status = repair_explain_status(&repair, add_data(&call, call.bytes, call.size));
    return link ? finish_addition(link, &call, repair.status) : repair.status;
}

static int add_file(enum function function, struct addition call)
{
    struct link_job *link = find_link(call.state);
    struct repair repair = {.origin.path = call.name};
    struct mapped_file file = {0};
    bool is_unreadable = !link || file_map(&file, call.name);
    call.bytes = file.bytes;
    call.size = file.size;
    if (is_unreadable || !repair_addition(&repair, link, &call))
        repair.status = repair_explain_status(
            &repair, ((cuLinkAddFile_type *)bind_target(TABLE_DRIVER, function))(
                         call.state, call.type, call.name, call.count, call.options, call.values));
    int status = link ? finish_addition(link, &call, repair.status) : repair.status;
    file_unmap(file);
    return status;
}

int wrap_cuLinkAddData(void *state, int type, void *bytes, size_t size, const char *name,
                       unsigned count, int *options, void **values)
{
    return add_bytes(
        (struct addition){F_cuLinkAddData, state, type, bytes, size, name, count, options, values});
}

int wrap_cuLinkAddData_v2(void *state, int type, void *bytes, size_t size, const char *name,
                          unsigned count, int *options, void **values)
{
    return add_bytes((struct addition){F_cuLinkAddData_v2, state, type, bytes, size, name, count,
                                       options, values});
}

int wrap_cuLinkAddFile(void *state, int type, const char *path, unsigned count, int *options,
                       void **values)
{
    return add_file(F_cuLinkAddFile, (struct addition){F_cuLinkAddData, state, type, NULL, 0, path,
                                                       count, options, values});
}

int wrap_cuLinkAddFile_v2(void *state, int type, const char *path, unsigned count, int *options,
                          void **values)
{
    return add_file(F_cuLinkAddFile_v2, (struct addition){F_cuLinkAddData_v2, state, type, NULL, 0,
                                                          path, count, options, values});
}

int wrap_cuLinkComplete(void *state, void **cubin, size_t *size)
{
    static const enum jitlink_input kinds[INPUT_TYPES] = {
        JITLINK_CUBIN, JITLINK_PTX, JITLINK_FATBIN, JITLINK_OBJECT, JITLINK_LIBRARY};
    struct link_job *link = find_link(state);
    if (!link || !is_taken_over(link))
        return FORWARD(TABLE_DRIVER, cuLinkComplete, state, cubin, size);
    if (!cubin)
        return STATUS_INVALID_VALUE;

    /* The driver's logs tell of the input that it refused. */
    jit_options_restore(&link->options);
    struct jitlink job;
    jitlink_begin(&job, link->newest.ptx_version, link->architecture, &link->options);
    for (const struct input *input = link->inputs; input; input = input->next)
        jitlink_add(&job, kinds[input->type], input->copy.bytes, input->copy.size);
    link->cubin.size = 0;
    if (!jitlink_complete(&job, &link->cubin)) {
        explain_failure((struct origin){.path = "an input of cuLinkComplete"}, &link->newest,
                        link->gpus.driver, LOWERED, &job);
        return STATUS_NEWER_PTX;
    }
    *cubin = link->cubin.bytes;
    if (size)
        *size = link->cubin.size;
    return STATUS_SUCCESS;
}
