/* The kernels in a file. nvcc makes an image, a fat binary, of each source file. */
#pragma once

#include "base/mapped_file.h"
#include "cli/machine/elf_file.h"
#include "image/fit.h"

/* Machine code or PTX for one architecture. */
struct target {
    struct architecture architecture;
    int ptx_version; /* 0 for machine code */
};

/* Images that hold code for the same targets, and so fare alike on any GPU. */
struct group {
    size_t offset, count; /* the first is at that offset in the file */
    const char *entries, *architectures;
    bool is_input; /* nvcc -rdc linked it into another, and the driver can do so again */
    bool has_ptx, is_for_some_gpus;
    struct code bare; /* where it is no fat binary; its kind is 0 otherwise */
    struct list targets;
    int toolkit_major; /* that made its machine code; 0 if unknown */
};

struct kernel_images {
    struct list targets; /* each once, in order */
    struct list groups;  /* of images that hold the same */
    bool has_bitcode;    /* for OpenMP to compile as the program runs */
};

/* It reads headers alone, and gives back the memory of those that it has passed. */
struct kernel_images read_kernel_images(const struct object *object);

/* Adds the PTX that lies among a file's constants as text. */
void read_text_images(struct kernel_images *images, const struct elf_file *file);

/* False if the file is not PTX, a cubin or a fat binary. */
bool read_image_file(struct kernel_images *images, struct mapped_file file);

/* Keeps the list in order, and each target once. */
void targets_add(struct list *targets, const struct target *target);

struct kernel_verdict {
    enum fit fit;      /* the worst of any image that is meant for every GPU */
    int driver_needed; /* the oldest that loads the code for this GPU, if that is above 11.0 */
    int ptx_version;
    int toolkit_major;       /* the latest that made any machine code for this GPU; 0 if unknown */
    bool links_machine_code; /* such as the device runtime's, for kernels that launch kernels */
    size_t images, without_code;
    /* Of an input of nvcc -rdc with no code for the GPU. The file's own targets would mislead, as
     * they include those of the device runtime, which serves every GPU. */
    const struct list *targets_of_input;
};

/* `gpus` and `verdicts` have `count` items. */
void judge_kernels(const struct elf_file *file, const struct kernel_images *images, int driver,
                   const int *gpus, struct kernel_verdict *verdicts, size_t count);

/* The same for a GPU that takes no machine code but its own: see gpu_is_tegra. */
struct kernel_verdict judge_kernels_as_tegra(const struct elf_file *file,
                                             const struct kernel_images *images, int driver,
                                             int gpu);

/* Visits the PTX that the GPU would get from each image, where that is too new for the driver. */
void each_newer_ptx(const struct elf_file *file, int gpu, int driver,
                    void (*visit)(const struct code *code, size_t offset, void *context),
                    void *context);

/* Whether it ends as a file of kernels does. */
bool is_image_name(const char *name);
