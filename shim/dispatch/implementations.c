/* Switches, not arrays of pointers: an array would be relocated in every process. */
#include "dispatch/implementations.h"

#include "base/cuda_calls.h"

#define KEY(table, function) ((function)*TABLE_COUNT + (table))

#include "registry.inc"
