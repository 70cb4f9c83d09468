/* The record: one line of JSON for each thing that the shim did, and for each failure that it saw.
 * It is a stored format, which docs/json.md describes. A field or an event may be added; any other
 * change needs a new RECORD_VERSION. */
#pragma once

#include <stdbool.h>

enum { RECORD_VERSION = 1, MAX_RECORD_LINE = 1 << 16 };

#define RECORD_VARIABLE "CUDASHIM_RECORD"
/* `cudashim why` has a directory of its own, so that a site's record goes on while it runs. */
#define WHY_VARIABLE "CUDASHIM_PRIVATE_RECORD"

enum event {
    EVENT_BRIDGED,
    EVENT_EMULATED,
    EVENT_REPAIRED,
    EVENT_DRIVER_REPLACED,
    EVENT_MISSING,
    EVENT_DRIVER_FAILED,
    EVENT_DRIVER_TOO_OLD,
    EVENT_STUB,
    EVENT_REFUSED,
    /* A healthy process has these too, so they go only to the directory of `why`. */
    EVENT_FIRST_PRIVATE,
    EVENT_WRAPPED = EVENT_FIRST_PRIVATE,
    EVENT_SKIPPED_IMAGE,
    EVENT_DRIVER_STARTED,
    EVENT_LOADED,
    EVENT_DLOPEN,
    EVENT_EXEC,
    EVENT_EXIT,
    EVENT_COUNT
};

#define RECORD_TEXTS(X) X(name) X(file) X(remedy) X(obstacle) X(targets) X(search_path)
#define RECORD_NUMBERS(X)                                                                          \
    X(status) X(driver) X(runtime) X(ptx) X(gpu) X(compiler_cures) X(bound_now)

/* A field that is NULL, empty or 0 is left out of the line. */
struct event_record {
    enum event event;
#define X(field) const char *field;
    RECORD_TEXTS(X)
#undef X
#define X(field) int field;
    RECORD_NUMBERS(X)
#undef X
};

/* "driver-too-old". */
const char *event_name(enum event event);

/* Whether either variable was set when this was first asked. */
bool record_is_on(void);

/* Adds a line to this process's file, unless the process has written the same one, or too many of
 * that event. Like the next two, it takes no lock and no heap, and leaves errno alone. */
void record_write(const struct event_record *record);

/* A program that the loader refuses runs no code, and so cannot record that. Whoever starts it
 * therefore leaves `why` a note, which the program withdraws once it runs. The first of these is
 * safe in a child of vfork. */
void record_exec(const char *program, const char *search_path);
void record_withdraw_exec(const char *program);
