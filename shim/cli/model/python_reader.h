/* The program that reads Python's sources, modules and wheels: shim/python/cudashim/reader. */
#pragma once

#include "cli/support/arena.h"

/* In place of the python3 on PATH. */
void reader_use_interpreter(const char *path);

/* Sends a request of strings, and gives the strings of the answer. The first request starts the
 * script. Where no Python can run it, each answer is empty. */
struct list reader_ask(struct list request);
#define READER_ASK(...)                                                                            \
    reader_ask((struct list){(void **)(const char *[]){__VA_ARGS__},                               \
                             sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

/* Ends the command, with the reason, if a request has gone unanswered. No verdict would be sound.
 */
void reader_require_success(void);
