/* The files of this installation of cudashim. */
#pragma once

#include "cli/machine/elf_file.h"

/* The directory with libcudashim.so.1. The command fails if there is none. */
const char *own_libraries(void);

/* That directory as the command was started, where it differs by holding links; or NULL. */
const char *linked_libraries(void);

/* The path for LD_PRELOAD of one of the shim's own libraries. It harms no musl or 32-bit program.
 */
const char *own_preload(const char *name);

bool is_front(struct elf_file *file);
bool is_stand_in(struct elf_file *file);
bool is_placeholder(struct elf_file *file);

/* Whether it is the shim, a front, a stand-in or a placeholder, of any installation. */
bool is_of_cudashim(struct elf_file *file);
