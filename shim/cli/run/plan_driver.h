/* Makes the chosen driver the one that every way of opening it finds. */
#pragma once

#include "cli/run/plan.h"

/* activate() comes too late to take over dlsym, so it loads a front. It sets this variable to ask
 * for one, and keeps the answer from its children. */
#define FRONT_VARIABLE "CUDASHIM_PRIVATE_FRONT"

void plan_driver(const struct plan *plan);
