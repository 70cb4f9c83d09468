#include "image/ptx.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NUMBER = 9999 };

struct cursor {
    const char *text;
    size_t at, limit;
};

static char peek(const struct cursor *cursor)
{
    return (char)(cursor->at < cursor->limit ? cursor->text[cursor->at] : 0);
}

static bool take(struct cursor *cursor, const char *word)
{
    struct cursor ahead = *cursor;
    for (; *word; word++, ahead.at++)
        if (peek(&ahead) != *word)
            return false;
    *cursor = ahead;
    return true;
}

/* To ptxas, a preprocessor's line such as `# 1 "kernel.ptx"` is a comment, and Control-Z a blank.
 */
static void skip_blanks_and_comments(struct cursor *cursor)
{
    for (char next; (next = peek(cursor));) {
        const char *end = take(cursor, "//") || take(cursor, "#") ? "\n"
                          : take(cursor, "/*")                    ? "*/"
                                                                  : NULL;
        if (end)
            while (peek(cursor) && !take(cursor, end))
                cursor->at++;
        else if (next == ' ' || (next >= '\t' && next <= '\r') || next == '\x1a')
            cursor->at++;
        else
            return;
    }
}

static bool is_word_character(char symbol)
{
    return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z') ||
           (symbol >= '0' && symbol <= '9') || symbol == '_' || symbol == '$' || symbol == '%';
}

static bool take_directive(struct cursor *cursor, const char *name)
{
    skip_blanks_and_comments(cursor);
    bool is_there = take(cursor, name);
    skip_blanks_and_comments(cursor);
    return is_there;
}

static bool take_number(struct cursor *cursor, int *number)
{
    size_t start = cursor->at;
    for (*number = 0; peek(cursor) >= '0' && peek(cursor) <= '9'; cursor->at++) {
        *number = *number * 10 + (peek(cursor) - '0');
        if (*number > MAX_NUMBER)
            return false;
    }
    return cursor->at > start;
}

static bool take_version(struct cursor *cursor, struct ptx_header *header)
{
    int major, minor;
    if (!take_directive(cursor, ".version"))
        return false;
    size_t start = cursor->at;
    if (!take_number(cursor, &major) || !take(cursor, ".") || !take_number(cursor, &minor))
        return false;
    header->version = major * 10 + minor;
    header->version_digits = (struct text){cursor->text + start, cursor->at - start};
    return true;
}

/* There may be several targets, as in ".target sm_100, debug, sm_75", and several such lines. The
 * last architecture counts. */
static bool take_targets(struct cursor *cursor, struct ptx_header *header)
{
    bool has_architecture = false;
    while (take_directive(cursor, ".target") || take_directive(cursor, ",")) {
        size_t start = cursor->at, length = strlen(header->other_targets);
        bool is_architecture = take(cursor, "sm_") || take(cursor, "compute_");
        if (is_architecture) {
            has_architecture = take_number(cursor, &header->architecture.number);
            header->architecture.suffix = (char)(take(cursor, "a")   ? 'a'
                                                 : take(cursor, "f") ? 'f'
                                                                     : 0);
        }
        while (is_word_character(peek(cursor)))
            cursor->at++;
        if (!is_architecture)
            snprintf(header->other_targets + length, sizeof header->other_targets - length,
                     ", %.*s", (int)(cursor->at - start), cursor->text + start);
        header->size = cursor->at;
    }
    return has_architecture;
}

bool ptx_read_header(struct ptx_header *header, const char *text, size_t limit)
{
    struct cursor cursor = {text, 0, limit};
    *header = (struct ptx_header){0};
    return take_version(&cursor, header) && take_targets(&cursor, header);
}

bool ptx_describe(struct code *code, const char *text, size_t limit)
{
    struct ptx_header header;
    *code = (struct code){.kind = CODE_PTX, .stored = (const unsigned char *)text};
    if (!ptx_read_header(&header, text, limit))
        return false;
    code->ptx_version = header.version;
    code->architecture = header.architecture;
    code->size = code->stored_size = code->unpacked_size = strnlen(text, limit);
    return true;
}

struct text ptx_next_token(const char *text, size_t size, size_t *at)
{
    struct cursor cursor = {text, *at, size};
    skip_blanks_and_comments(&cursor);
    size_t start = cursor.at;
    if (take(&cursor, "\""))
        while (peek(&cursor) && !take(&cursor, "\""))
            cursor.at++;
    else
        while (is_word_character(peek(&cursor)) || peek(&cursor) == '.')
            cursor.at++;
    *at = cursor.at + (cursor.at == start && peek(&cursor));
    return (struct text){text + start, *at - start};
}

static struct text joined(struct text first, struct text last)
{
    return first.length ? text_between(first.start, last.start + last.length) : last;
}

/* Outside an instruction, only a directive and a number have a full stop. */
static bool is_opcode(struct text token)
{
    return *token.start >= 'a' && *token.start <= 'z' && memchr(token.start, '.', token.length);
}

/* A comma within braces or brackets, as in `{%r1, %r2}`, does not end an operand. */
static bool take_operands(const char *text, size_t size, size_t *at,
                          struct ptx_instruction *instruction)
{
    int depth = 0, index = 0;
    for (struct text token; (token = ptx_next_token(text, size, at)).length;) {
        char sign = *token.start;
        instruction->whole = joined(instruction->whole, token);
        if (sign == ';')
            return true;
        depth += (sign == '{' || sign == '[' || sign == '(') -
                 (sign == '}' || sign == ']' || sign == ')');
        if (sign == ',' && !depth && index < MAX_PTX_OPERANDS - 1)
            index++;
        else
            instruction->operands[index] = joined(instruction->operands[index], token);
    }
    return false;
}

bool ptx_next_instruction(const char *text, size_t size, size_t *at,
                          struct ptx_instruction *instruction)
{
    struct text token;
    *instruction = (struct ptx_instruction){0};
    while ((token = ptx_next_token(text, size, at)).length && *token.start != '@' &&
           !is_opcode(token))
        instruction->is_first_in_function |= text_is(token, ".entry") || text_is(token, ".func");
    if (text_is(token, "@")) {
        struct text name = ptx_next_token(text, size, at);
        instruction->predicate =
            joined(token, text_is(name, "!") ? ptx_next_token(text, size, at) : name);
        token = ptx_next_token(text, size, at);
    }
    instruction->opcode = token;
    instruction->whole = joined(instruction->predicate, token);
    return take_operands(text, size, at, instruction);
}
