/* Healthy programs try to load libraries that are absent. These tell such a probe from a cause, by
 * what the process did afterwards. */
#pragma once

#include "cli/why/replay.h"

/* Whether the process got another version of the library that it asked for. */
bool found_substitute(const struct replay *replay, const struct failed_load *load);

/* `has_failed` is the command's, since the status of a child is not known. */
bool was_survived(const struct replay *replay, const struct failed_load *load, bool has_failed);
