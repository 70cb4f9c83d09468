#include "serve/kernels/records.h"

#include <stdlib.h>

enum { RECORDS_AT_ONCE = 256 };

static struct record ring = {.previous = &ring, .next = &ring};
static struct record *unsettled = &ring, *spare_records;

static struct record *new_record(void)
{
    /* The first block goes with a module that embeds the shim, when that is unloaded. */
    static struct record first_block[RECORDS_AT_ONCE], *block = first_block;
    static size_t left = RECORDS_AT_ONCE;
    struct record *record = spare_records;
    if (record) {
        spare_records = record->next;
        return record;
    }
    if (!left && (block = malloc(RECORDS_AT_ONCE * sizeof *block)))
        left = RECORDS_AT_ONCE;
    return left ? &block[--left] : NULL;
}

struct record *record_add(enum table table, const struct fatbin_wrapper *wrapper)
{
    static unsigned serial;
    struct record *record = new_record();
    if (!record)
        return NULL;
    *record = (struct record){*wrapper, ring.previous, &ring, .serial = ++serial, .table = table};
    ring.previous->next = record;
    ring.previous = record;
    if (unsettled == &ring)
        unsettled = record;
    return record;
}

/* Searches both ways from where the last one was, since a library's images go together. */
struct record *record_remove(void **handle)
{
    static struct record *start = &ring;
    struct record *up = start, *down = start, *found = NULL;
    do {
        found = up->handle == handle ? up : down->handle == handle ? down : NULL;
        up = up->next;
        down = down->previous;
    } while (!found && up != start);
    if (!found || found == &ring)
        return NULL;
    if (unsettled == found)
        unsettled = found->next;
    found->previous->next = found->next;
    found->next->previous = start = found->previous;
    return found;
}

void record_recycle(struct record *record)
{
    record->next = spare_records;
    spare_records = record;
}

struct record *record_unsettled(void)
{
    return unsettled == &ring ? NULL : unsettled;
}

void record_mark_settled(void)
{
    unsettled = unsettled->next;
}
