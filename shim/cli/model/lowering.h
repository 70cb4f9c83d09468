/* Whether a driver would take a file's PTX once the shim has lowered its version. Only a compiler
 * of the driver's release knows which instructions that release has. */
#pragma once

#include "cli/machine/elf_file.h"

struct lowering_trial {
    bool is_complete;    /* there is such a ptxas, and it has answered for every image */
    const char *refusal; /* its first complaint, or NULL */
};

struct lowering_trial ask_ptxas_about_lowering(const struct elf_file *file, int gpu, int driver);
