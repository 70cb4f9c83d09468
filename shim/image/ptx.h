/* PTX, the text that a driver compiles for its GPU. Its first lines are such as these:
 *
 *     .version 9.5
 *     .target sm_75 */
#pragma once

#include "base/text.h"
#include "image/fatbin.h"

/* Describes PTX as if it were an entry of a fat binary. The text ends at a NUL or at `limit`.
 * Returns false for anything that does not start as PTX does. */
bool ptx_describe(struct code *code, const char *text, size_t limit);

/* Changes the version in place, if it is above `version`. Returns false if this is not PTX. */
bool ptx_lower(char *text, size_t size, int version);

/* Gives the first token from *at on, and moves *at past it. That is an opcode with all its
 * qualifiers, a name, a number, a string or a sign. At the end of the text it is empty. */
struct text ptx_next_token(const char *text, size_t size, size_t *at);
