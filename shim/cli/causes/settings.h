/* LD_PRELOAD and LD_LIBRARY_PATH, as a step of advice sets them. */
#pragma once

#include "cli/causes/analysis.h"

struct settings {
    struct list preloads, directories;
};

/* What `cudashim install` has fetched is left to `run`, and so is any forward-compatibility driver,
 * which it tries on each GPU first. */
static inline bool is_cured_by_settings(const struct cause *cause)
{
    return cause->better && !cause->needs_compat && !cause->is_installed &&
           cause->kind != CAUSE_IMPORT_ORDER;
}

/* Makes the copy at that path, which need not exist yet, take the place of the cause's library. */
void settings_prefer(struct settings *settings, const struct cause *cause, const char *path);

/* The command with those settings before it. With no command, a line that exports them. */
const char *with_settings(const struct settings *settings, const char *command);
