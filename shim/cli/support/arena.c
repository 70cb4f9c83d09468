#include "cli/support/arena.h"

#include "cli/support/exit_status.h"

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

static struct list caches;

void *cached(void **pointer, size_t size)
{
    if (!*pointer) {
        *pointer = allocate(size);
        list_add(&caches, pointer);
    }
    return *pointer;
}

void forget_all(void)
{
    FOR_EACH (void *, pointer, caches)
        *pointer = NULL;
    caches = (struct list){0};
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

void list_add_all(struct list *list, struct list items)
{
    FOR_EACH (const void, item, items)
        list_add(list, item);
}

void *intern(void **tree, const void *key, size_t size, int (*compare)(const void *, const void *))
{
    void **found = or_exit(tsearch(key, tree, compare));
    if (*found == key)
        *found = memcpy(allocate(size), key, size);
    return *found;
}

bool list_has(const struct list *list, const void *item)
{
    FOR_EACH (const void, known, *list)
        if (known == item)
            return true;
    return false;
}

bool list_add_once(struct list *list, const void *item)
{
    bool is_new = !list_has(list, item);
    if (is_new)
        list_add(list, item);
    return is_new;
}

bool list_has_text(const struct list *list, const char *text)
{
    FOR_EACH (const char, known, *list)
        if (strcmp(known, text) == 0)
            return true;
    return false;
}

void list_add_text_once(struct list *list, const char *text)
{
    if (!list_has_text(list, text))
        list_add(list, text);
}

struct pair {
    const char *name;
    void *value;
    struct pair *next;
};

static struct pair **link_to(const struct map *map, const char *name)
{
    size_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (unsigned char)*at;
    struct pair **link = &map->buckets[hash % map->room];
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

void *map_get(const struct map *map, const char *name)
{
    const struct pair *pair = map->room ? *link_to(map, name) : NULL;
    return pair ? pair->value : NULL;
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->room = 4 * old.room + 7;
    map->buckets = allocate(map->room * sizeof(void *));
    for (size_t at = 0; at < old.room; at++)
        for (struct pair *pair; (pair = old.buckets[at]);) {
            old.buckets[at] = pair->next;
            pair->next = NULL;
            *link_to(map, pair->name) = pair;
        }
}

void **map_place(struct map *map, const char *name)
{
    if (map->count == 2 * map->room)
        grow(map);
    struct pair **link = link_to(map, name);
    if (!*link) {
        *link = allocate(sizeof **link);
        (*link)->name = name;
        map->count++;
    }
    return &(*link)->value;
}

bool map_add(struct map *map, const char *name)
{
    void **value = map_place(map, name);
    return !*value && (*value = map);
}

struct list *map_list(struct map *map, const char *name)
{
    void **list = map_place(map, name);
    return *list = *list ? *list : allocate(sizeof(struct list));
}
