/* The command's memory. It lasts until forget_all(), and running out of it ends the command. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define PRINTF(first) __attribute__((format(printf, first, (first) + 1)))

/* Zeroed. */
void *allocate(size_t size);
/* An object with those initialisers: NEW(struct step, text, command). */
#define NEW(type, ...) ((type *)memcpy(allocate(sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))
char *format(const char *pattern, ...) PRINTF(1);
char *format_list(const char *pattern, va_list arguments);
void forget_all(void);

/* What a static pointer points to: allocated at first use, and again after forget_all(). */
#define CACHED(pointer) ((__typeof__(pointer))cached((void **)&(pointer), sizeof *(pointer)))
void *cached(void **pointer, size_t size);

struct list {
    void **items;
    size_t count;
};

void list_add(struct list *list, const void *item);
void list_add_all(struct list *list, struct list items);
/* These two read the whole list. The second adds the item unless it is there, and says if it did.
 */
bool list_has(const struct list *list, const void *item);
bool list_add_once(struct list *list, const void *item);
/* The same two for a list of strings, which are compared by their text. */
bool list_has_text(const struct list *list, const char *text);
void list_add_text_once(struct list *list, const char *text);

/* `item` points to each `type` in turn. The list may grow meanwhile, and holds no NULL. */
#define FOR_EACH(type, item, list)                                                                 \
    for (size_t item##_at = 0, item##_goes_on = 1; item##_goes_on && item##_at < (list).count;     \
         item##_at++)                                                                              \
        for (type *item = (item##_goes_on = 0, (list).items[item##_at]); !item##_goes_on;          \
             item##_goes_on = 1)

/* Values by name. It starts as {0}, and keeps the names that it is given, not copies. */
struct map {
    struct index *index;
};

/* NULL for a name that has no value. */
void *map_get(const struct map *map, const char *name);
/* Where the name's value is kept. That place never moves. */
void **map_place(struct map *map, const char *name);
/* In a map that serves as a set: adds the name unless it is there, and says if it did. */
bool map_add(struct map *map, const char *name);
/* In a map of lists: the name's, which starts empty. */
struct list *map_list(struct map *map, const char *name);
