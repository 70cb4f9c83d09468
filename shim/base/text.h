/* Pieces of settings and search paths, read in place. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

struct text {
    const char *start;
    size_t length;
};

static inline struct text text_of(const char *string)
{
    return (struct text){string ? string : "", string ? strlen(string) : 0};
}

static inline struct text text_between(const char *start, const char *end)
{
    return (struct text){start, end - start};
}

static inline bool text_starts(struct text text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.start, start, strlen(start)) == 0;
}

static inline bool text_equals(struct text one, struct text other)
{
    return one.length == other.length &&
           (!one.length || !memcmp(one.start, other.start, one.length));
}

static inline bool text_is(struct text text, const char *string)
{
    return text_equals(text, text_of(string));
}

/* The arguments for a "%.*s". */
#define TEXT_PARTS(text) (int)(text).length, (text).start

/* Not isspace(), which follows the program's locale. */
static inline struct text text_trim(struct text text)
{
    static const char blanks[] = " \t\r\n\v\f";
    while (text.length && strchr(blanks, text.start[text.length - 1]))
        text.length--;
    for (; text.length && strchr(blanks, *text.start); text.length--)
        text.start++;
    return text;
}

/* Takes the next piece that is not empty off *list, which may be NULL. */
static inline bool text_next(const char **list, const char *separators, struct text *piece)
{
    if (!*list)
        return false;
    piece->start = *list + strspn(*list, separators);
    piece->length = strcspn(piece->start, separators);
    *list = piece->start + piece->length;
    return piece->length > 0;
}

/* The length of the printable UTF-8 character that starts the text, or 0. */
static inline int printable_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    static const unsigned smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*at < 0x80)
        return *at >= ' ' && *at != 0x7f;
    int length = *at >= 0xf8 ? 0 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 0;
    unsigned code = *at & 0x7fU >> length;
    for (int next = 1; next < length; next++) {
        if ((at[next] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[next] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= smallest[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* A variable's value without the blanks around it. Empty if it is unset, or the program set-uid. */
static inline struct text text_of_variable(const char *name)
{
    return text_trim(text_of(secure_getenv(name)));
}
