/* Names of files. */
#pragma once

#include "cli/support/names.h"

/* Links stay as they are, so that the path still holds after what they point to is upgraded. */
const char *absolute_path(const char *path);

/* What a glob pattern, which may have braces, matches below a directory, which may be NULL. */
struct list paths_matching(const char *directory, const char *pattern);

/* The same below each toolkit: those that variables name, and those in /usr/local. */
struct list paths_in_toolkits(const char *pattern);
