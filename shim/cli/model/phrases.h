/* Pieces of check's sentences. */
#pragma once

#include "cli/model/kernel_images.h"

/* "a, b and c". */
const char *all_of(const struct list *words);
/* The same for a few, and then "a, b and 7 more". */
const char *some_of(const struct list *words);
/* A file of a Python package is known by its path within the environment. */
const char *short_path(const char *path);
/* "1 file", "2 files". */
const char *counted(size_t count, const char *noun);

/* "CUDA 12.4 (550.54.14)". */
const char *driver_text(int release);

/* "sm_90a", or for PTX "compute_90". */
const char *target_name(const struct target *target);
const char *ptx_version_text(int version);
/* "sm_75 sm_80; PTX 8.4 for compute_80". */
const char *targets_text(const struct list *targets);

/* The name under which this command was started, which may not be on PATH; for a shell. */
const char *own_command(void);

/* Stands in a step for a command that is not known. */
#define ANY_COMMAND "YOUR_COMMAND"

/* `cudashim run OPTIONS -- COMMAND`, or with no command, what sets up a shell in the same way. Each
 * option starts with a blank. */
const char *under_shim(const char *options, const char *command);
const char *stand_in_option(enum table table);
