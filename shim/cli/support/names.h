/* Small questions about names and paths. */
#pragma once

#include "base/text.h"
#include "cli/support/arena.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static inline bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

static inline const char *string_of(struct text text)
{
    return format("%.*s", (int)text.length, text.start);
}

/* What comes before the last slash, so "" for the root. With no slash it is ".". */
static inline const char *directory_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? format("%.*s", (int)(slash - path), path) : ".";
}

static inline const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* With no link in it. NULL where the path leads to nothing. */
static inline const char *real_path(const char *path)
{
    char real[PATH_MAX];
    return realpath(*path ? path : "/", real) ? format("%s", real) : NULL;
}
