/* Packages that ship a library for each CUDA release, such as libsolver_cuda124.so, and load
 * one of them. */
#pragma once

#include "cli/causes/analysis.h"

/* The roots, without those that are for a release that does not fit. Each set gets a note. */
struct list roots_that_fit(struct analysis *analysis);
