/* One record for each image that is registered with a runtime. Call these under kernels_lock. */
#pragma once

#include "base/functions.h"
#include "image/fatbin.h"

struct record {
    struct fatbin_wrapper wrapper; /* the runtime holds this in place of the program's */
    struct record *previous, *next;
    _Atomic(void **) handle;
    void *repaired;
    unsigned serial;
    enum table table;
};

/* NULL if memory ran out. */
struct record *record_add(enum table table, const struct fatbin_wrapper *wrapper);

/* Takes it off the list; record_recycle then lets its memory be used again. */
struct record *record_remove(void **handle);
void record_recycle(struct record *record);

/* Records are settled in the order of registration. NULL once all are. */
struct record *record_unsettled(void);
void record_mark_settled(void);
