/* The command's own environment, which the program inherits. It remembers what was changed. */
#pragma once

#include "cli/support/arena.h"

#include <stdbool.h>

void set_variable(const char *name, const char *value);

/* The names given to set_variable, each once. */
const struct list *changed_variables(void);

/* The entries of a list that colons separate, with the empty ones. */
struct list path_entries(const char *variable);

/* `entries` with one more before that index, as text. */
const char *path_with(struct list entries, size_t index, const char *added);

/* Changes nothing where the entry is already at that end or, for AT_END, anywhere. */
enum end { AT_START, AT_END };
void add_to_path(const char *variable, enum end end, const char *added);
void remove_from_path(const char *variable, const char *removed);

void add_preload(const char *path);
