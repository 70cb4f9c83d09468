/* An image is what a program hands to CUDA to load: bare PTX or a bare cubin, a fat binary, or
 * nvcc's wrapper of one. */
#pragma once

#include "base/buffer.h"
#include "image/fit.h"
#include "serve/kernels/gpus.h"

enum { MAX_IMAGE_INPUTS = 65536 };
#define SIZE_UNKNOWN SIZE_MAX

struct image {
    enum { IMAGE_BARE, IMAGE_FATBIN, IMAGE_WRAPPER } form;
    struct code bare;     /* IMAGE_BARE */
    struct fatbin fatbin; /* the others */
    bool is_linked;       /* a wrapper of relocatable code, with these inputs */
    const void *const *inputs;
    size_t input_count;
};

/* False for what is damaged or unknown: those are the driver's to judge. */
bool image_open(struct image *image, const void *bytes, size_t size);

struct fatbin image_input(const struct image *image, size_t index);

/* Whether the driver would link the inputs for that GPU, for want of machine code. */
bool image_needs_linking(const struct image *image, const struct gpus *gpus, int gpu);

/* Whether every byte of its fat binaries is there. Opening reads only their headers. */
bool image_is_whole(const struct image *image);

/* Writes an image of the same form. `rewrite` appends what stands for each of its fat binaries. */
bool image_rewrite(const struct image *image, struct buffer *out,
                   bool (*rewrite)(struct buffer *out, struct fatbin fatbin, void *context),
                   void *context);

bool image_copy(const struct image *image, struct buffer *out);

/* What the driver would make of an image. */
struct diagnosis {
    enum fit fit;         /* FIT_COMPRESSION or FIT_NEWER_PTX if it needs repair, else FIT_USABLE */
    int ptx_version;      /* the newest among the entries that the driver would take */
    size_t unpacked_size; /* of all those entries */
    char suffix;          /* 'a' if one of those is for its GPU alone, else 'f' or 0 likewise */
    int gpu_without_code; /* an architecture that gets error 209, or 0 */
};

/* The suffix that a link needs, to take inputs with these two. */
static inline char stricter_suffix(char one, char other)
{
    return (char)(one == 'a' || !other ? one : other);
}

struct diagnosis image_diagnose(const struct image *image, const struct gpus *gpus);

/* The entry that the driver would take for a GPU: for a linked image, that of its first input. */
enum fit image_choose(const struct image *image, const struct gpus *gpus, int gpu,
                      struct code *chosen);
