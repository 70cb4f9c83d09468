/* The driver's linker, cuLink*. */
#include "base/config.h"
#include "base/cuda_calls.h"
#include "base/mapped_file.h"
#include "dispatch/bind.h"
#include "serve/kernels/link_inputs.h"
#include "serve/kernels/lock.h"

#include <stdlib.h>

static struct index links;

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
    locked_add(&links, &link->by_state, *state);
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
    struct link_job *link = locked_take(&links, state);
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

static int add_bytes(struct addition call)
{
    struct link_job *link = locked_find(&links, call.state);
    return link ? link_add_input(link, &call, FUNCTION_COUNT)
                : link_add_original(&call, FUNCTION_COUNT);
}

static int add_file(enum function function, struct addition call)
{
    struct link_job *link = locked_find(&links, call.state);
    struct mapped_file file = {0};
    if (!link || file_map(&file, call.name)) {
        int status = link_add_original(&call, function);
        if (link && !status)
            link->lacks_an_input = true;
        return status;
    }
    call.bytes = file.bytes;
    call.size = file.size;
    int status = link_add_input(link, &call, function);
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

static bool link_by(enum remedy compiler, struct link_job *link, char suffix,
                    struct compiler_job *job)
{
    static const enum part_kind kinds[INPUT_TYPES] = {PART_CUBIN, PART_PTX, PART_FATBIN,
                                                      PART_OBJECT, PART_LIBRARY};
    int for_ptx = link->newest.ptx_version ? driver_of_ptx_version(link->newest.ptx_version) : 0;
    job->remedy = compiler;
    job->release = for_ptx > link->release ? for_ptx : link->release;
    job_begin(job, (struct architecture){link->gpu, suffix}, &link->options);
    job->has_failed |= !config_allows(compiler);
    for (const struct input *input = link->inputs; input; input = input->next) {
        job_add(job, kinds[input->type], input->copy.bytes, input->copy.size);
        job_limit_registers(job, jit_register_limit(&input->options));
    }
    free(link->cubin.bytes);
    link->cubin = (struct buffer){0};
    return job_complete(job, &link->cubin);
}

int wrap_cuLinkComplete(void *state, void **cubin, size_t *size)
{
    enum { FIRST_WITH_SUFFIX = 90 };
    struct link_job *link = locked_find(&links, state);
    if (!link || !link->release)
        return FORWARD(TABLE_DRIVER, cuLinkComplete, state, cubin, size);
    if (!cubin)
        return STATUS_INVALID_VALUE;

    struct compiler_job job = {.is_link = true};
    /* The header of a cubin does not tell sm_90a from sm_90. */
    bool may_hide_suffix =
        link->has_machine_code && link->gpu >= FIRST_WITH_SUFFIX && link->suffix != 'a';
    /* Many programs link one text of PTX by itself, which needs no linker. */
    bool is_one_text = link->inputs && !link->inputs->next && !link->has_machine_code;
    if (link_by(REMEDY_JITLINK, link, link->suffix, &job) ||
        (may_hide_suffix &&
         link_by(REMEDY_JITLINK, link, 'a', &(struct compiler_job){.is_link = true})) ||
        (is_one_text && link_by(REMEDY_PTXAS, link, link->suffix, &job))) {
        explain_repair((struct origin){.path = "a link"}, &link->newest, job.remedy,
                       job.was_cached);
        /* The driver's logs may tell of an input that it refused. */
        jit_options_report_no_log(&link->options);
        *cubin = link->cubin.bytes;
        if (size)
            *size = link->cubin.size;
        return STATUS_SUCCESS;
    }
    jit_options_restore(&link->options);
    int status = link_add_held_back(link, state, &job);
    return status ? status : FORWARD(TABLE_DRIVER, cuLinkComplete, state, cubin, size);
}
