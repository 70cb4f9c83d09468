/* NVIDIA's libraries that compile kernels while a program runs, told from their files alone. */
#pragma once

#include "cli/machine/elf_file.h"

enum compiler { COMPILER_NVRTC, COMPILER_NVVM, COMPILER_JITLINK, COMPILER_COUNT };

/* "NVRTC". */
const char *compiler_name(enum compiler compiler);

/* Its SONAME in a major of CUDA. NULL for nvJitLink before 12. */
const char *compiler_soname(enum compiler compiler, int major);

/* The release of the toolkit that the file, which may be NULL, is that compiler of; or 0. */
int compiler_release(enum compiler compiler, struct elf_file *file);

/* The files that the shim's search meets for each major, and NVVM's in a toolkit. */
struct list installed_compilers(enum compiler compiler);
