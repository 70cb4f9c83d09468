/* What check reads in a file, beyond what the loader needs. */
#pragma once

#include "cli/model/kernel_images.h"
#include "cli/model/nvidia_libraries.h"

/* From one of NVIDIA's libraries that is neither the driver nor the runtime. */
struct library_import {
    const char *name;
    const char *version; /* may be NULL */
    const struct nvidia_library *library;
};

struct contents {
    const struct nvidia_library *library; /* the one that it is, or has inside; or NULL */
    bool is_nvidias;
    bool is_extension; /* a module of Python */
    bool is_image;     /* a file of PTX, a cubin or a fat binary */
    struct list imports;
    struct list library_names; /* NVIDIA's libraries that it may pass to dlopen */
    struct kernel_images kernels;
    bool takes_only_ptx; /* from NVRTC, and so hands that to the driver */
    bool opens_cuda;     /* it uses the driver, whether or not it links that */
    bool embeds_shim, was_linked_to_shim;
    enum table embedded_runtime; /* the one that its embedded shim opens; or TABLE_NONE */
};

/* Each file is read once. One with a problem has no contents. */
struct contents *contents_of(struct elf_file *file);

/* `targets` words the code that is in question, as "sm_80, compute_100". NULL stands for all of the
 * file's. */
bool can_be_retargeted(struct elf_file *file, const char *targets);

/* Whether the file itself shows any use of CUDA. */
bool uses_cuda(struct elf_file *file);

/* The major of the runtime that it has inside or calls; or 0. */
int runtime_major_of(struct elf_file *file);

/* One of the toolkit's libraries that are only for linking. */
bool is_link_stub(struct elf_file *file);
