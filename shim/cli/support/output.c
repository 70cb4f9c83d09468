#include "cli/support/output.h"

#include "base/text.h"
#include "cli/support/exit_status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct list hidden_prefixes;

void hide_path_prefix(const char *prefix)
{
    list_add(&hidden_prefixes, prefix);
}

static const char *without_hidden_prefixes(const char *text)
{
    FOR_EACH (const char, prefix, hidden_prefixes)
        for (const char *at; (at = strstr(text, prefix));)
            text = format("%.*s%s", (int)(at - text), text, at + strlen(prefix));
    return text;
}

static void write_text(FILE *out, const char *text, bool is_json)
{
    text = without_hidden_prefixes(text);
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = printable_length((const char *)at);
        if (is_json && (*at == '"' || *at == '\\'))
            fputc('\\', out);
        if (length)
            fwrite(at, 1, length, out);
        else
            fprintf(out, !is_json ? "\\x%02x" : *at < 0x80 ? "\\u%04x" : "\\\\x%02x", *at);
        at += length ? length : 1;
    }
}

#define WRITE_LINE(out, prefix)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, pattern);                                                                  \
    fputs(prefix, out);                                                                            \
    write_text(out, format_list(pattern, arguments), false);                                       \
    fputc('\n', out);                                                                              \
    va_end(arguments)

void say(const char *pattern, ...)
{
    WRITE_LINE(stdout, "");
}

void complain(const char *pattern, ...)
{
    WRITE_LINE(stderr, "cudashim: ");
}

void fail(const char *pattern, ...)
{
    WRITE_LINE(stderr, "cudashim: ");
    exit(EXIT_TROUBLE);
}

const char *release_text(int release)
{
    return release ? format("%d.%d", RELEASE_PARTS(release)) : NULL;
}

const char *quoted_bytes(const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._+-";
    text = without_hidden_prefixes(text);
    if (!text[strspn(text, plain)])
        return text;
    char *word = allocate(4 * strlen(text) + 3), *end = stpcpy(word, "'");
    for (; *text; text++)
        if (*text == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *text;
    *end = '\'';
    return word;
}

const char *quoted(const char *text)
{
    const char *rest = text;
    while (*rest && printable_length(rest))
        rest += printable_length(rest);
    if (!*rest)
        return quoted_bytes(text);
    char *escaped = allocate(2 * strlen(text) + 1);
    for (char *end = escaped; *text; *end++ = *text++)
        if (*text == '\'' || *text == '\\')
            *end++ = '\\';
    return format("$'%s'", escaped);
}

static int depth;
static bool follows_a_value;

static void begin_value(const char *key)
{
    if (depth)
        printf("%s\n%*s", follows_a_value ? "," : "", 2 * depth, "");
    if (key)
        printf("\"%s\": ", key);
    follows_a_value = true;
}

void json_open(const char *key, char bracket)
{
    begin_value(key);
    putchar(bracket);
    depth++;
    follows_a_value = false;
}

void json_close(char bracket)
{
    depth--;
    if (follows_a_value)
        printf("\n%*s", 2 * depth, "");
    printf("%c%s", bracket, depth ? "" : "\n");
    follows_a_value = true;
}

void json_string(const char *key, const char *value)
{
    begin_value(key);
    fputs(value ? "\"" : "null", stdout);
    if (value) {
        write_text(stdout, value, true);
        putchar('"');
    }
}

void json_strings(const char *key, struct list strings)
{
    json_open(key, '[');
    for (size_t at = 0; at < strings.count; at++)
        json_string(NULL, strings.items[at]);
    json_close(']');
}

void json_number(const char *key, long value)
{
    begin_value(key);
    printf("%ld", value);
}

void json_bool(const char *key, bool value)
{
    begin_value(key);
    fputs(value ? "true" : "false", stdout);
}

void json_open_library(enum table table)
{
    json_open(NULL, '{');
    json_string("library", table == TABLE_DRIVER ? "driver" : "runtime");
    if (table_major(table))
        json_number("major", table_major(table));
    else
        json_string("major", NULL);
}
