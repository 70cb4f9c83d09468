/* NVIDIA's runtime inside another file, as nvcc links it by default. */
#pragma once

#include "cli/machine/elf_file.h"

/* These need no symbols. The first call reads the constants of a file that may have one. */
bool has_static_runtime(struct elf_file *file);

/* 0 if there is none. A release that added no function reads as the one before. */
int static_runtime_release(struct elf_file *file);
