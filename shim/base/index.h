/* A hash table of entries that lie inside the caller's own objects. All zeros is an empty one. */
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size);

struct key {
    uintptr_t words[4];
};

static inline struct key key_of_address(const void *address)
{
    return (struct key){{(uintptr_t)address}};
}

struct index_entry {
    struct key key;
    struct index_entry *next;
};

struct index {
    struct index_entry **buckets, *only_bucket;
    size_t mask, count;
};

/* The entry must be the first member of its object, which index_find then gives; or NULL. */
void *index_find(struct index *index, struct key key);
/* Cannot fail: with no memory to grow, the table only gets slower. */
void index_add(struct index *index, struct index_entry *entry, struct key key);
void index_remove(struct index *index, struct index_entry *entry);
/* Removes what index_find would give, and gives it. */
void *index_take(struct index *index, struct key key);
