#include "cli/arena.h"

#include "cli/exit_status.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static union header {
    union header *previous;
    max_align_t alignment;
} * latest;

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("cudashim: out of memory\n", stderr);
        exit(EXIT_TROUBLE);
    }
    return memory;
}

void *allocate(size_t size)
{
    union header *header = or_exit(calloc(1, sizeof *header + size));
    header->previous = latest;
    latest = header;
    return header + 1;
}

void forget_all(void)
{
    for (union header *header; (header = latest); free(header))
        latest = header->previous;
}

char *format_list(const char *pattern, va_list arguments)
{
    char *text = NULL;
    int length = vasprintf(&text, pattern, arguments);
    or_exit(length < 0 ? NULL : text);
    char *kept = memcpy(allocate(length + 1), text, length);
    free(text);
    return kept;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text = format_list(pattern, arguments);
    va_end(arguments);
    return text;
}

/* The room is always the next power of two. */
void list_add(struct list *list, const void *item)
{
    size_t count = list->count++;
    if ((count & (count - 1)) == 0) {
        void **items = allocate((count ? 2 * count : 1) * sizeof *items);
        list->items = count ? memcpy(items, list->items, count * sizeof *items) : items;
    }
    list->items[count] = (void *)item;
}

void *intern(void **tree, const void *key, size_t size, int (*compare)(const void *, const void *))
{
    void **found = or_exit(tsearch(key, tree, compare));
    if (*found == key)
        *found = memcpy(allocate(size), key, size);
    return *found;
}
