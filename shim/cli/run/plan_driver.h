/* Makes the chosen driver the one that every way of opening it finds. */
#pragma once

#include "cli/run/plan.h"

void plan_driver(const struct plan *plan);
