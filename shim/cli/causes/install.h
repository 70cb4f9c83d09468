/* The steps that fetch something: `cudashim install`, or the installer of a Python environment. */
#pragma once

#include "cli/causes/advice.h"

/* `cudashim install PARTS`, and then the command, which may be NULL, under `run` with those
 * options. Each option starts with a blank. */
struct step step_to_install(const struct analysis *analysis, const char *text, const char *parts,
                            const char *options, const char *command);

/* The SONAME that `cudashim install` takes for the cause's library, or NULL. */
const char *installable_name(const struct cause *cause);

/* The requirement, such as "nvidia-nccl-cu13==2.27.7", through which a Python package should have
 * got the library that the cause is about; or NULL. */
const char *pin_of(const struct cause *cause);

/* For causes that have such a pin. */
struct step step_to_reinstall(const struct list *causes);

/* For error 35: how to get what the cause is about for the driver's own major. */
const char *older_build_text(const struct cause *cause);
