#pragma once

#include "cli/causes/analysis.h"

/* Takes the question and the roots, and fills in the rest. */
void analyse(struct analysis *analysis);
