/* PTX, the text that a driver compiles for its GPU. Its first lines are such as these:
 *
 *     .version 9.5
 *     .target sm_75 */
#pragma once

#include "base/text.h"
#include "image/fatbin.h"

struct ptx_header {
    int version; /* 95 for 9.5 */
    struct text version_digits;
    struct architecture architecture;
    char other_targets[100]; /* those that name no architecture, such as ", debug" */
    size_t size;             /* up to the end of the last target */
};

/* The text ends at a NUL or at `limit`. False for anything that does not start as PTX does. */
bool ptx_read_header(struct ptx_header *header, const char *text, size_t limit);

/* Describes PTX as if it were an entry of a fat binary, or returns false likewise. */
bool ptx_describe(struct code *code, const char *text, size_t limit);

/* Gives the first token from *at on, and moves *at past it. That is an opcode with all its
 * qualifiers, a name, a number, a string or a sign. At the end of the text it is empty. */
struct text ptx_next_token(const char *text, size_t size, size_t *at);

enum { MAX_PTX_OPERANDS = 4 };

/* Such as `@!%p1 max.s32 %r1, %r2, 5;`. A part that it lacks is empty, and the last operand holds
 * any that follow it. */
struct ptx_instruction {
    struct text whole, predicate, opcode, operands[MAX_PTX_OPERANDS];
    bool is_first_in_function;
};

/* Moves *at past the next instruction that has a qualifier or a predicate. False at the end. */
bool ptx_next_instruction(const char *text, size_t size, size_t *at,
                          struct ptx_instruction *instruction);
