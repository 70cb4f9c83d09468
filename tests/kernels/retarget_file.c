/* retarget_file FILE GPU DRIVER: writes N.ptx for each image in a program or library, as the shim
 * would give it to that driver, such as 12090, once retargeted to that GPU, such as 70. For ptxas
 * to judge. */
#include "base/mapped_file.h"
#include "image/fatbin_layout.h"
#include "image/ptx_retarget.h"
#include "serve/kernels/retarget.h"

#include <stdio.h>
#include <stdlib.h>

static bool write_ptx(const struct code *code, void *number)
{
    char name[32];
    snprintf(name, sizeof name, "%d.ptx", ++*(int *)number);
    FILE *file = fopen(name, "w");
    return !file || fputs((const char *)code->stored, file) < 0 || fclose(file);
}

static bool write_retargeted(const struct image *image, const struct gpus *gpus, int *number)
{
    struct buffer retargeted = {0}, lowered = {0};
    struct image result;
    bool is_written = retarget_image(image, gpus, (struct origin){"an image", NULL}, &retargeted) &&
                      image_open(&result, retargeted.bytes, SIZE_UNKNOWN) &&
                      lower_image(&result, gpus, &lowered) == LOWERED &&
                      image_open(&result, lowered.bytes, SIZE_UNKNOWN) &&
                      !fatbin_each_code(result.fatbin, write_ptx, number);
    free(retargeted.bytes);
    free(lowered.bytes);
    return is_written;
}

int main(int count, char **arguments)
{
    struct mapped_file file;
    if (count != 4 || file_map(&file, arguments[1]))
        return 2;
    struct gpus gpus = {.driver = (int)strtol(arguments[3], NULL, 10),
                        .count = 1,
                        .architectures = {(int)strtol(arguments[2], NULL, 10)}};
    int written = 0, usable = 0, without_ptx = 0, refused = 0;
    for (size_t at = 0; at < file.size; at += ENTRY_ALIGNMENT) {
        struct image image = {.form = IMAGE_FATBIN};
        if (!fatbin_open(&image.fatbin, (const char *)file.bytes + at, file.size - at))
            continue;
        at += image.fatbin.size - ENTRY_ALIGNMENT;
        if (!image_diagnose(&image, &gpus).gpu_without_code)
            usable++;
        else if (!fatbin_nearest_ptx(image.fatbin, gpus.architectures[0], &(struct code){0}))
            without_ptx++;
        else
            refused += !write_retargeted(&image, &gpus, &written);
    }
    printf("%d retargeted, %d refused, %d with no PTX, %d usable as they are\n", written, refused,
           without_ptx, usable);
    return 0;
}
