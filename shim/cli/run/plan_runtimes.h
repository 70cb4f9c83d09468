/* Gives the program the runtimes that the loader would not. */
#pragma once

#include "cli/run/plan.h"

void plan_runtimes(const struct plan *plan);
