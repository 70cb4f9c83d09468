/* Modules can each bring a runtime of one major, under a name of their own. A preloaded shim has
 * one table for them all, so they all get the first. */
#pragma once

#include "cli/machine/dependencies.h"

struct second_runtime {
    const char *path; /* NULL if there is none */
    const char *text; /* a clause that starts with the path */
};

/* For the libraries of a process, as dependencies_of() lists them. */
struct second_runtime second_runtime_among(const struct list *loaded);
