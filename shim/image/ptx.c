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
        else if (strchr(" \t\r\n\v\f\x1a", next))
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

/* Leaves the cursor after the number, and *start before it. */
static bool take_version(struct cursor *cursor, int *version, size_t *start)
{
    int major, minor;
    if (!take_directive(cursor, ".version"))
        return false;
    *start = cursor->at;
    if (!take_number(cursor, &major) || !take(cursor, ".") || !take_number(cursor, &minor))
        return false;
    *version = major * 10 + minor;
    return true;
}

/* There may be several targets, as in ".target sm_100, debug, sm_75", and several such lines. The
 * last architecture counts. */
static bool take_architecture(struct cursor *cursor, struct architecture *architecture)
{
    bool has_one = false;
    while (take_directive(cursor, ".target") || take_directive(cursor, ",")) {
        if (take(cursor, "sm_") || take(cursor, "compute_")) {
            has_one = take_number(cursor, &architecture->number);
            architecture->suffix = (char)(take(cursor, "a") ? 'a' : take(cursor, "f") ? 'f' : 0);
        }
        while (is_word_character(peek(cursor)))
            cursor->at++;
    }
    return has_one;
}

bool ptx_describe(struct code *code, const char *text, size_t limit)
{
    struct cursor cursor = {text, 0, limit};
    *code = (struct code){.kind = CODE_PTX, .stored = (const unsigned char *)text};
    if (!take_version(&cursor, &code->ptx_version, &(size_t){0}) ||
        !take_architecture(&cursor, &code->architecture))
        return false;
    code->size = code->stored_size = code->unpacked_size = strnlen(text, limit);
    return true;
}

bool ptx_lower(char *text, size_t size, int version)
{
    struct cursor cursor = {text, 0, size};
    int found;
    size_t start;
    if (!take_version(&cursor, &found, &start))
        return false;
    if (found <= version)
        return true;
    char lower[32];
    size_t room = cursor.at - start;
    size_t length = snprintf(lower, sizeof lower, "%d.%d", version / 10, version % 10);
    if (length > room)
        return false;
    memset(text + start, ' ', room);
    memcpy(text + start, lower, length);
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
