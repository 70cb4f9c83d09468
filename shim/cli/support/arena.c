#include "cli/support/arena.h"

#include "base/index.h"
#include "cli/support/exit_status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct header {
    _Alignas(max_align_t) struct header *previous;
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
    struct header *header = or_exit(calloc(1, sizeof *header + size));
    header->previous = latest;
    latest = header;
    return header + 1;
}

static struct list caches, indexes;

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
    FOR_EACH (struct index, index, indexes)
        free(index->buckets);
    caches = indexes = (struct list){0};
    for (struct header *header; (header = latest); free(header))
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
    struct index_entry entry;
    const char *name;
    void *value;
};

/* Names with one hash are told apart by a count in their keys. Where no pair has the name, *key is
 * the first that is free. */
static struct pair *find_pair(struct index *index, const char *name, struct key *key)
{
    *key = (struct key){{hash_bytes(name, strlen(name))}};
    struct pair *pair;
    while ((pair = index_find(index, *key)) && strcmp(pair->name, name) != 0)
        key->words[1]++;
    return pair;
}

void *map_get(const struct map *map, const char *name)
{
    const struct pair *pair = map->index ? find_pair(map->index, name, &(struct key){0}) : NULL;
    return pair ? pair->value : NULL;
}

void **map_place(struct map *map, const char *name)
{
    if (!map->index)
        list_add(&indexes, map->index = allocate(sizeof *map->index));
    struct key key;
    struct pair *pair = find_pair(map->index, name, &key);
    if (!pair) {
        pair = NEW(struct pair, .name = name);
        index_add(map->index, &pair->entry, key);
    }
    return &pair->value;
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
