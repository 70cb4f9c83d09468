#include "image/ptx_guards.h"

#include "base/index.h"

/* In a replacement, $I is the instruction, $P its predicate, and $0 to $2 are its operands. $T and
 * $H are new registers of 32 and 16 bits. $= is an identity on the result: an instruction that
 * changes nothing, and that a compiler removes only after the optimisations which go wrong. */
static const struct guard {
    char opcodes[112];
    int last_wrong; /* the last CUDA release that needs it */
    char replacement[96];
} guards[] = {
    /* With a = -32768, `(short)-a * b` has the wrong sign, since the negation is not cut to 16
     * bits. So has `z - a` where z turns out to be 0, and `(short)abs(a)`. */
    {"neg.s16", 13020, "$P mul.lo.s16 $0, $1, -1;"},
    {"sub.s16 sub.u16", 13020, "mul.lo.s16 $H, $2, -1; $P add.s16 $0, $1, $H;"},
    {"abs.s16", 13020, "cvt.s32.s16 $T, $1; abs.s32 $T, $T; $P cvt.u16.u32 $0, $T;"},

    /* From 12.0, two of these are merged wrongly: `max(max(-a, b), c)` loses the negation, and an
     * unsigned max of a signed min loses the difference. `max.s32.relu` is taken for a plain max.
     */
    {"min.s32 min.u32 max.s32 max.u32 min.s32.relu max.s32.relu min.relu.s32 max.relu.s32", 13030,
     "$I $="},

    /* A loop that adds `__umulhi(a, b)` four times adds the high half of 4 * a * b. */
    {"mul.hi.s32 mul.hi.u32", 13030, "$I $="},

    /* From 12.0, the low half of `__vadd2(21, 28)` is 28. */
    {"add.s16x2 add.u16x2", 13000, "$I $="},
};

#define WORD "%cudashim_word"
#define HALF "%cudashim_half"

/* `lop3.b32 x, x, 0, 0, 0xf0` would serve too, but a branch on its result crashes 12.4 to 13.0. */
static void write_identity(FILE *out, struct text to, struct text from)
{
    fprintf(out, " prmt.b32 %.*s, %.*s, 0, 0x3210;", TEXT_PARTS(to), TEXT_PARTS(from));
}

static void write_replacement(FILE *out, const char *replacement,
                              const struct ptx_instruction *instruction)
{
    fputs("{ .reg .b32 " WORD "; .reg .b16 " HALF "; ", out);
    for (const char *next = replacement; *next; next++) {
        char code = (char)(*next == '$' ? *++next : 0);
        struct text piece = !code                        ? (struct text){next, 1}
                            : code == 'I'                ? instruction->whole
                            : code == 'T'                ? text_of(WORD)
                            : code == 'H'                ? text_of(HALF)
                            : code == 'P' || code == '=' ? instruction->predicate
                                                         : instruction->operands[code - '0'];
        fprintf(out, "%.*s", TEXT_PARTS(piece));
        if (code == '=')
            write_identity(out, instruction->operands[0], instruction->operands[0]);
    }
    fputs(" }", out);
}

static uint16_t hash_of(struct text operand)
{
    return hash_bytes(operand.start, operand.length);
}

/* From 12.6 to 13.3, a branch on `(int)a > (int)b` also decides `(unsigned)a > (unsigned)b`. */
static bool mixes_signedness(struct guarding *guarding, const struct ptx_instruction *comparison)
{
    struct text opcode = comparison->opcode;
    if (guarding->driver > 13030 || !text_starts(opcode, "setp.") ||
        text_starts(opcode, "setp.eq") || text_starts(opcode, "setp.ne"))
        return false;
    struct text type = {opcode.start + opcode.length - 3, 3};
    char *first =
        &guarding->seen
             .first_comparison[hash_of(comparison->operands[1]) ^ hash_of(comparison->operands[2])];
    if (!text_is(type, "s32") && !text_is(type, "u32"))
        return false;
    if (!*first)
        *first = *type.start;
    return *first != *type.start;
}

/* Up to 13.4, the high half of `(unsigned)(unsigned short)(signed char)a` is not 0. */
static bool splits_widened_half(struct guarding *guarding, const struct ptx_instruction *move)
{
    bool *is_widened = guarding->seen.is_widened;
    bool moves_one = text_starts(move->opcode, "mov.") && is_widened[hash_of(move->operands[1])];
    if (moves_one || text_is(move->opcode, "cvt.u32.u16"))
        is_widened[hash_of(move->operands[0])] = true;
    return guarding->driver <= 13040 && moves_one && text_is(move->opcode, "mov.b32") &&
           text_starts(move->operands[0], "{") && !text_starts(move->operands[1], "{");
}

bool ptx_write_guarded(struct guarding *guarding, const struct ptx_instruction *instruction)
{
    struct text opcode, whole = instruction->whole, left = instruction->operands[1];
    if (instruction->is_first_in_function)
        memset(&guarding->seen, 0, sizeof guarding->seen);
    if (left.length &&
        (mixes_signedness(guarding, instruction) || splits_widened_half(guarding, instruction))) {
        fputs("{ .reg .b32 " WORD ";", guarding->out);
        write_identity(guarding->out, text_of(WORD), left);
        fprintf(guarding->out, " %.*s%s%.*s }", TEXT_PARTS(text_between(whole.start, left.start)),
                WORD,
                TEXT_PARTS(text_between(left.start + left.length, whole.start + whole.length)));
        return true;
    }
    for (const struct guard *guard = guards; guard < guards + sizeof guards / sizeof *guards;
         guard++)
        for (const char *list = guard->opcodes; text_next(&list, " ", &opcode);)
            if (text_equals(opcode, instruction->opcode) && guarding->driver <= guard->last_wrong) {
                write_replacement(guarding->out, guard->replacement, instruction);
                return true;
            }
    return false;
}
