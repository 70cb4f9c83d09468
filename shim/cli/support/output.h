/* Text and JSON in which any bytes stay text. */
#pragma once

#include "base/functions.h"
#include "cli/support/arena.h"

#include <stdbool.h>

/* One line. A control character, or a byte that is not UTF-8, is written as \xNN. */
void say(const char *pattern, ...) PRINTF(1);
void complain(const char *pattern, ...) PRINTF(1);
_Noreturn void fail(const char *pattern, ...) PRINTF(1);

/* A wheel is unpacked below a temporary directory, which the user should never see. From now on,
 * all output leaves that prefix out, and so names each file where pip would install it. */
void hide_path_prefix(const char *prefix);

/* "11.2" for 11020, and NULL for 0. */
const char *release_text(int release);
/* As one word for a shell, where each byte is written as it is. */
const char *quoted_bytes(const char *text);
/* The same for a report. That shows a line break as \x0a, which a shell reads only in $'...'. */
const char *quoted(const char *text);

/* `key` is NULL in an array and at the top. A NULL string is null. */
void json_open(const char *key, char bracket);
void json_close(char bracket);
void json_string(const char *key, const char *value);
void json_strings(const char *key, struct list strings);
void json_number(const char *key, long value);
void json_bool(const char *key, bool value);

/* Opens an object, in an array, that starts with the fields "library" and "major". */
void json_open_library(enum table table);
