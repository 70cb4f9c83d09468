/* Reads an image, and repairs it. What the shim writes must be an image that needs no repair. */
#include "fuzz.h"
#include "serve/kernels/explain.h"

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
    return 0;
}
