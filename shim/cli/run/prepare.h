#pragma once

#include "cli/run/plan.h"

/* Fills in the rest of the plan, and sets the variables. `command` may be NULL. */
void prepare_environment(struct plan *plan, const char *command);
