/* Reads an image, repairs it and retargets it. What the shim writes must need neither again. */
#include "fuzz.h"
#include "serve/kernels/retarget.h"

static bool check_code(const struct code *code, void *context)
{
    const struct fatbin *fatbin = context;
    const unsigned char *end = fatbin->bytes + fatbin->size;
    REQUIRE(code->header > fatbin->bytes && code->header + code->header_size <= end);
    REQUIRE(code->stored > fatbin->bytes && code->stored + code->stored_size <= end);
    REQUIRE(code->offset <= code->unpacked_size &&
            code->size <= code->unpacked_size - code->offset);
    return false;
}

/* A bare text is only run through the sanitizers: one with a broken header, such as
 * ".target ,sm_75", stays broken, and the driver refuses it. */
static void check_retargeting(const struct image *image, const struct gpus *gpus)
{
    struct buffer out = {0};
    struct image retargeted;
    if (retarget_image(image, gpus, (struct origin){.path = "input"}, &out) &&
        image->form != IMAGE_BARE) {
        REQUIRE(image_open(&retargeted, out.bytes, out.size));
        REQUIRE(!image_diagnose(&retargeted, gpus).gpu_without_code);
    }
    free(out.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fatbin fatbin;
    if (fatbin_open(&fatbin, data, size))
        fatbin_each_code(fatbin, check_code, &fatbin);

    struct image image, repaired;
    struct gpus gpus = {.driver = 12000, .count = 3, .architectures = {75, 90, 103}};
    if (!image_open(&image, data, size))
        return 0;
    missing_code_of(&image, data, 90);
    struct buffer lowered = {0};
    struct diagnosis diagnosis = image_diagnose(&image, &gpus);
    if (diagnosis.fit != FIT_USABLE && diagnosis.unpacked_size < 1 << 20 &&
        lower_image(&image, &gpus, &lowered) == LOWERED) {
        REQUIRE(image_open(&repaired, lowered.bytes, lowered.size));
        REQUIRE(image_diagnose(&repaired, &gpus).fit == FIT_USABLE);
    }
    free(lowered.bytes);
    setenv("CUDASHIM_RETARGET", "1", 0);
    if (diagnosis.unpacked_size < 1 << 20 && retarget_is_wanted(&image, &diagnosis))
        check_retargeting(&image, &gpus);
    return 0;
}
