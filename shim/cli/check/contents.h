/* What check reads in a file, beyond what the loader needs. */
#pragma once

#include "cli/check/kernel_images.h"
#include "cli/check/nvidia_libraries.h"
#include "cli/machine/compilers.h"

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
    struct list image_names;   /* the files of kernels that it names */
    bool calls_compiler[COMPILER_COUNT];
    bool uses_binding;   /* it calls them through Python, and neither links nor names them */
    bool takes_only_ptx; /* from NVRTC, and hands it to the driver as it is */
    bool takes_cubins;   /* it can ask NVRTC for machine code */
    struct kernel_images kernels;
    struct list looked_up;     /* the names of CUDA functions that it may pass to dlsym */
    bool opens_cuda;           /* with dlopen */
    enum table opened_runtime; /* the one that it opens for its kernels; or TABLE_NONE */
    bool embeds_shim, was_linked_to_shim;
    bool repairs_kernels; /* as an embedded shim does, unless it is release 0.1 */
};

/* Each file is read once. One with a problem has no contents. */
struct contents *contents_of(struct elf_file *file);

/* Whether the file itself shows any use of CUDA. */
/* `targets` words the code that is in question, as "sm_80, compute_100". NULL stands for all of the
 * file's. */
bool can_be_retargeted(struct elf_file *file, const char *targets);

bool uses_cuda(struct elf_file *file);

/* The major of the runtime that it has inside or calls; or 0. */
int runtime_major_of(struct elf_file *file);

/* One of the toolkit's libraries that are only for linking. */
bool is_link_stub(struct elf_file *file);
