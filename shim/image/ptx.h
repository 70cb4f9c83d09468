/* The first lines of PTX, the text that a driver compiles for its GPU:
 *
 *     .version 9.5
 *     .target sm_75 */
#pragma once

#include "image/fatbin.h"

/* Describes PTX as if it were an entry of a fat binary. The text ends at a NUL or at `limit`.
 * Returns false for anything that does not start as PTX does. */
bool ptx_describe(struct code *code, const char *text, size_t limit);

/* Changes the version in place, if it is above `version`. Returns false if this is not PTX. */
bool ptx_lower(char *text, size_t size, int version);
