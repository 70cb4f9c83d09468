/* What each process of one run wrote in the record of `why`. */
#pragma once

#include "cli/machine/elf_file.h"
#include "cli/why/record_reader.h"

struct history {
    const char *program;
    const char *search_path; /* its LD_LIBRARY_PATH */
    struct list records;     /* in order */
};

/* Processes that did the same, as the workers of one job do, have one history. */
struct list read_histories(const char *directory);

bool has_event(const struct history *history, enum event event);

/* The file that a record of EVENT_LOADED names, which may be one of cudashim's own; or NULL. */
struct elf_file *loaded_file(const struct history *history, const struct event_record *record);

/* The same, but NULL for cudashim's own. */
struct elf_file *real_loaded_file(const struct history *history, const struct event_record *record);

/* The path to show for it. */
const char *loaded_path(const struct history *history, const struct event_record *record);

/* The real driver or runtime that the process loaded, or NULL. */
struct elf_file *loaded_library_of(const struct history *history, enum table table);
