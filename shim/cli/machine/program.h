/* The file that a command starts, and whether the shim can live in it. */
#pragma once

#include "cli/support/arena.h"

/* As execvp will. */
const char *locate_command(const char *command);

/* The same, and for a script, its interpreter. */
const char *program_of(const char *command);

/* As dependencies_of. What cannot be read, or is NULL, counts as a program that needs nothing. */
struct list program_libraries(const char *program);

/* Why the program's loader could not load the shim, or NULL. */
const char *why_shim_cannot_load(const char *program);
