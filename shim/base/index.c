#include "base/index.h"

#include <stdlib.h>
#include <string.h>

uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

static struct index_entry **bucket_of(struct index *index, const struct key *key)
{
    uint64_t hash = hash_bytes(key, sizeof *key);
    return index->buckets ? &index->buckets[hash & index->mask] : &index->only_bucket;
}

static void link_in(struct index *index, struct index_entry *entry)
{
    struct index_entry **bucket = bucket_of(index, &entry->key);
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(struct index *index)
{
    struct index old = *index;
    size_t size = 4 * (old.mask + 1);
    struct index_entry **buckets = calloc(size, sizeof(void *));
    if (!buckets)
        return;
    *index = (struct index){.buckets = buckets, .mask = size - 1, .count = old.count};
    for (size_t at = 0; at <= old.mask; at++)
        for (struct index_entry *entry = old.buckets ? old.buckets[at] : old.only_bucket, *next;
             entry; entry = next) {
            next = entry->next;
            link_in(index, entry);
        }
    free(old.buckets);
}

void *index_find(struct index *index, struct key key)
{
    struct index_entry *entry = *bucket_of(index, &key);
    while (entry && memcmp(&entry->key, &key, sizeof key) != 0)
        entry = entry->next;
    return entry;
}

void index_add(struct index *index, struct index_entry *entry, struct key key)
{
    if (index->count++ > index->mask)
        grow(index);
    entry->key = key;
    link_in(index, entry);
}

void index_remove(struct index *index, struct index_entry *entry)
{
    struct index_entry **link = bucket_of(index, &entry->key);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    /* A plugin that embeds the shim must leave no memory behind when it is unloaded. */
    if (!--index->count) {
        free(index->buckets);
        *index = (struct index){0};
    }
}

void *index_take(struct index *index, struct key key)
{
    struct index_entry *entry = index_find(index, key);
    if (entry)
        index_remove(index, entry);
    return entry;
}
