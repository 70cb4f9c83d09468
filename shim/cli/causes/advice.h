/* What to do about an analysis, best first: use what is installed, install more, or use the shim.
 */
#pragma once

#include "cli/causes/analysis.h"

struct step {
    const char *text;    /* with no full stop */
    const char *command; /* for a shell; may be NULL */
    const char *then;    /* a second command, or NULL */
};

struct list steps_for_causes(const struct analysis *analysis);

/* Where there are only doubts: how to find out whether they are true, and then the steps for them.
 */
struct list steps_for(const struct analysis *analysis);

/* One of them: what `cudashim run` would do. Its text is NULL where that is no help. */
struct step step_with_shim(const struct analysis *analysis);

/* Whether the file at fault is opened after the program has started, and so `run` cannot see it. */
bool is_opened_later(const struct cause *cause);

/* Whether `cudashim install compiler` would bring the shim one that it lacks for the cause. */
bool would_gain_by_compiler(const struct cause *cause);

/* For a container that lacks the driver or the devices. */
const char *container_step(const struct analysis *analysis);
