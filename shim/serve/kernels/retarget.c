#include "serve/kernels/retarget.h"

#include "base/config.h"
#include "image/fatbin_writer.h"
#include "image/ptx_retarget.h"
#include "serve/kernels/owner.h"

#include <stdio.h>
#include <stdlib.h>

struct retargeting {
    const struct image *image;
    const struct gpus *gpus;
    int gpu; /* the last that was given code, or that could not be */
    char obstacle[MAX_COMPLAINT];
};

bool retarget_is_wanted(const struct image *image, const struct diagnosis *diagnosis)
{
    if (!diagnosis->gpu_without_code || !config_retargets() || jit_is_disabled())
        return false;
    if (image->form == IMAGE_BARE)
        return image->bare.kind == CODE_PTX;
    return fatbin_nearest_ptx(image->input_count ? image_input(image, 0) : image->fatbin,
                              diagnosis->gpu_without_code, &(struct code){0});
}

/* These choose among their images by the GPU, and take error 209 to mean "not this one". */
static bool is_of_nvidias_library(struct origin origin)
{
    static const char stems[][16] = {"libcublas",   "libcudnn",    "libcufft",      "libcurand",
                                     "libcusolver", "libcusparse", "libcustatevec", "libcutensor",
                                     "libnccl",     "libnpp",      "libnvinfer",    "libnvjpeg",
                                     "libnvshmem"};
    struct owner owner = origin.path ? (struct owner){0} : owner_of(origin.address);
    const char *slash = strrchr(owner.file, '/'), *name = slash ? slash + 1 : owner.file;
    for (size_t at = 0; at < sizeof stems / sizeof *stems; at++)
        if (strncmp(name, stems[at], strlen(stems[at])) == 0)
            return true;
    return false;
}

static bool fails_with(struct retargeting *job, enum lowering outcome)
{
    snprintf(job->obstacle, sizeof job->obstacle, "%s", lowering_problem(outcome));
    return false;
}

/* Appends the text, and changes *code to describe it. */
static bool retarget_code(struct retargeting *job, struct code *code, struct buffer *out)
{
    struct buffer plain = {0};
    enum lowering outcome = code_unpack(code, &plain);
    char *text = (char *)plain.bytes;
    struct text unsafe =
        outcome == LOWERED ? ptx_unsafe_instruction(code, text, job->gpu) : text_of("");
    if (unsafe.length)
        snprintf(job->obstacle, sizeof job->obstacle,
                 "its %.*s may rely on independent thread scheduling, which came with sm_70",
                 (int)(unsafe.length < 60 ? unsafe.length : 60), unsafe.start);
    else if (outcome == LOWERED &&
             !ptx_retarget(code, text, job->gpu, ptx_version_of_driver(job->gpus->driver), out))
        outcome = LOWERING_LACKS_MEMORY;
    free(text);
    return outcome == LOWERED ? !unsafe.length : fails_with(job, outcome);
}

static bool add_retargeted(struct retargeting *job, struct code code, struct buffer *out)
{
    struct buffer text = {0};
    bool is_made = retarget_code(job, &code, &text);
    bool is_added = is_made && fatbin_add_like(out, &code, text.bytes);
    free(text.bytes);
    return is_added || (is_made && fails_with(job, LOWERING_LACKS_MEMORY));
}

/* Each GPU keeps the code that it had. A second copy of an entry, for a second GPU, does no harm.
 */
static bool retarget_fatbin(struct buffer *out, struct fatbin fatbin, void *context)
{
    struct retargeting *job = context;
    const struct gpus *gpus = job->gpus;
    bool is_input = fatbin.bytes != job->image->fatbin.bytes;
    size_t start = out->size;
    if (job->image->input_count && !is_input)
        return buffer_append(out, fatbin.bytes, fatbin.size);
    if (!fatbin_begin(out))
        return false;
    for (int at = 0; at < gpus->count; at++) {
        struct code code;
        int gpu = gpus->architectures[at];
        if (is_input && !image_needs_linking(job->image, gpus, gpu))
            continue;
        if (fatbin_fit(fatbin, gpu, gpus->driver, gpus->only_ptx, &code) < FIT_NO_CODE) {
            enum lowering outcome = lower_code(&code, NO_MAX_VERSION, out);
            if (outcome != LOWERED)
                return fails_with(job, outcome);
            continue;
        }
        job->gpu = gpu;
        if (!fatbin_nearest_ptx(fatbin, gpu, &code)) {
            snprintf(job->obstacle, sizeof job->obstacle, "a part of it has no PTX");
            return false;
        }
        if (!add_retargeted(job, code, out))
            return false;
    }
    fatbin_end(out, start);
    return true;
}

bool retarget_image(const struct image *image, const struct gpus *gpus, struct origin origin,
                    struct buffer *out)
{
    if (is_of_nvidias_library(origin) || !image_is_whole(image))
        return false;
    struct retargeting job = {image, gpus, image_diagnose(image, gpus).gpu_without_code, ""};
    struct code bare = image->bare;
    /* One text must serve every GPU, so it gets the target of the earliest. */
    for (int at = 0; at < gpus->count && image->form == IMAGE_BARE; at++)
        job.gpu = gpus->architectures[at] < job.gpu ? gpus->architectures[at] : job.gpu;
    if (gpus->count > 1)
        bare.architecture.suffix = 0;
    if (image->form == IMAGE_BARE ? retarget_code(&job, &bare, out)
                                  : image_rewrite(image, out, retarget_fatbin, &job))
        return true;
    free(out->bytes);
    *out = (struct buffer){0};
    explain_refused_retargeting(
        origin, job.gpu, *job.obstacle ? job.obstacle : lowering_problem(LOWERING_LACKS_MEMORY));
    return false;
}
