#include "image/ptx_volatile.h"

#include "image/ptx.h"

#define ADDRESS "%cudashim_address"

/* The places in one statement, in the order of the text. */
struct local_access {
    const char *start; /* of its guard, or else of its opcode */
    struct text space; /* ".local" */
    struct text base;  /* what follows the bracket: a register, a variable or a number */
    const char *closing_bracket, *end;
};

struct rewriting {
    char *out;
    size_t size;
};

static bool is_sign(struct text token, char sign)
{
    return token.length == 1 && *token.start == sign;
}

static struct text qualifier_of(struct text opcode, const char *name)
{
    size_t length = strlen(name);
    const char *found = memmem(opcode.start, opcode.length, name, length);
    if (!found || found + length == opcode.start + opcode.length || found[length] != '.')
        return text_of("");
    return (struct text){found, length};
}

static bool is_volatile_local(struct text opcode)
{
    return opcode.length > 3 &&
           (!memcmp(opcode.start, "ld.", 3) || !memcmp(opcode.start, "st.", 3)) &&
           qualifier_of(opcode, ".volatile").length && qualifier_of(opcode, ".local").length;
}

/* Reads the operands. False for a form such as `array[4]`, which the driver is left to refuse. */
static bool find_address(const char *text, size_t size, size_t *at, struct local_access *access)
{
    bool starts_operand = true;
    for (struct text token; (token = ptx_next_token(text, size, at)).length;) {
        if (is_sign(token, ';')) {
            access->end = text + *at;
            return access->base.start && access->closing_bracket > access->base.start;
        }
        if (is_sign(token, '[') && starts_operand)
            access->base = ptx_next_token(text, size, at);
        else if (is_sign(token, ']'))
            access->closing_bracket = token.start;
        starts_operand = is_sign(token, ',');
    }
    return false;
}

static void put_range(struct rewriting *rewriting, const char *start, const char *end)
{
    if (rewriting->out)
        memcpy(rewriting->out + rewriting->size, start, end - start);
    rewriting->size += end - start;
}

static void put(struct rewriting *rewriting, const char *words)
{
    put_range(rewriting, words, words + strlen(words));
}

static void put_access(struct rewriting *rewriting, const struct local_access *access)
{
    const char *offset = access->base.start + access->base.length;
    put(rewriting, "{ .reg .u64 " ADDRESS "; mov.u64 " ADDRESS ", ");
    put_range(rewriting, access->base.start, offset);
    put(rewriting, "; add.u64 " ADDRESS ", " ADDRESS ", 0");
    put_range(rewriting, offset, access->closing_bracket);
    put(rewriting, "; cvta.local.u64 " ADDRESS ", " ADDRESS "; ");
    put_range(rewriting, access->start, access->space.start);
    put_range(rewriting, access->space.start + access->space.length, access->base.start);
    put(rewriting, ADDRESS);
    put_range(rewriting, access->closing_bracket, access->end);
    put(rewriting, " }");
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through `rewriting`.
size_t ptx_rewrite_volatile_locals(const char *text, size_t size, char *out)
{
    struct rewriting rewriting = {out, 0};
    const char *copied = text, *guard = NULL;
    size_t at = memmem(text, size, ".volatile", strlen(".volatile")) ? 0 : size;
    for (struct text token; (token = ptx_next_token(text, size, &at)).length;) {
        if (is_sign(token, '@') || is_sign(token, ';'))
            guard = is_sign(token, '@') ? token.start : NULL;
        if (!is_volatile_local(token))
            continue;
        struct local_access access = {.start = guard ? guard : token.start,
                                      .space = qualifier_of(token, ".local")};
        guard = NULL;
        if (!find_address(text, size, &at, &access))
            continue;
        put_range(&rewriting, copied, access.start);
        put_access(&rewriting, &access);
        copied = access.end;
    }
    put_range(&rewriting, copied, text + size);
    return rewriting.size;
}
