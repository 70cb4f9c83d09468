/* The command's memory. It lasts until forget_all(), and running out of it ends the command. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF(first) __attribute__((format(printf, first, (first) + 1)))

/* Zeroed. */
void *allocate(size_t size);
char *format(const char *pattern, ...) PRINTF(1);
char *format_list(const char *pattern, va_list arguments);
void forget_all(void);

struct list {
    void **items;
    size_t count;
};

void list_add(struct list *list, const void *item);

/* Gives the item of a tsearch tree that equals `key`, after adding a copy of it if there is none.
 */
void *intern(void **tree, const void *key, size_t size, int (*compare)(const void *, const void *));
