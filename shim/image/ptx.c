#include "image/ptx.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 4 };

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

static void skip_blanks_and_comments(struct cursor *cursor)
{
    for (char next; (next = peek(cursor));) {
        const char *end = take(cursor, "//") ? "\n" : take(cursor, "/*") ? "*/" : NULL;
        if (end)
            while (peek(cursor) && !take(cursor, end))
                cursor->at++;
        else if (strchr(" \t\r\n\v\f", next))
            cursor->at++;
        else
            return;
    }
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
    int digits = 0;
    for (*number = 0; peek(cursor) >= '0' && peek(cursor) <= '9'; cursor->at++) {
        if (++digits > MAX_DIGITS)
            return false;
        *number = *number * 10 + (peek(cursor) - '0');
    }
    return digits > 0;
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

/* The architecture need not be the first of the targets: ".target debug, sm_75". */
static bool take_architecture(struct cursor *cursor, struct architecture *architecture)
{
    if (!take_directive(cursor, ".target"))
        return false;
    while (!take(cursor, "sm_") && !take(cursor, "compute_")) {
        while ((peek(cursor) >= 'a' && peek(cursor) <= 'z') || peek(cursor) == '_')
            cursor->at++;
        if (!take_directive(cursor, ","))
            return false;
    }
    if (!take_number(cursor, &architecture->number))
        return false;
    architecture->suffix = (char)(peek(cursor) == 'a' || peek(cursor) == 'f' ? peek(cursor) : 0);
    return true;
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
