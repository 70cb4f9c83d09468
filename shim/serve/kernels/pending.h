/* The images that are registered with a runtime, until each is *prepared*: repaired, or left as it
 * is. */
#pragma once

#include "base/functions.h"
#include "base/index.h"
#include "image/fatbin.h"

#include <sys/queue.h>

struct record {
    struct index_entry by_handle;
    struct fatbin_wrapper wrapper; /* the runtime holds this in place of the program's */
    TAILQ_ENTRY(record) in_queue;
    bool is_queued;
    void *repaired;
    unsigned serial;
    enum table table;
};

/* Records are prepared in the order of registration. Call this under kernels_lock. */
void pending_add(struct record *record);

/* Takes a record out of the queue, if it is there. */
void pending_remove(struct record *record);

/* For a record that is in no queue, and that the runtime has not been given. Once a runtime is in
 * use, another thread's call may have it read the wrapper at any moment, so this prepares the
 * record now. False if it must be prepared later: nothing here may call the driver, since the
 * caller is a constructor, and a thread inside the driver may be waiting for the loader. */
bool prepare_at_once(struct record *record);

/* Decides, for each image that has been registered since, whether the runtime gets it as it is or
 * repaired. It initialises the driver, so it belongs inside a call that would. */
void prepare_pending_images(void);
