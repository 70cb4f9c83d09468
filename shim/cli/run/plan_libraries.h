/* Offers the libraries that `cudashim install` has fetched, where the loader finds no other copy.
 */
#pragma once

#include "cli/run/plan.h"

/* For what the program needs in order to start. It comes first, and updates plan->loaded. */
void plan_needed_libraries(struct plan *plan);

/* For what the program and its children open later. */
void plan_later_libraries(const struct plan *plan);
