/* Reads the files of a record. Any user may have written them, so nothing in them is trusted. */
#pragma once

#include "base/record.h"

#include <stdio.h>

/* One line. A text that it lacks is empty. Its texts last until the next line is read. */
struct record_line {
    struct event_record record;
    const char *host, *job, *program;
    long time, user, pid;
};

struct record_counts {
    size_t read, damaged;
    size_t unknown; /* of a later version of the format, or of an event that came later */
    size_t unreadable_files;
};

/* Gives the next sound line, and counts those before it. False at the end of the file. */
bool record_next(FILE *file, struct record_line *line, struct record_counts *counts);

/* Visits each regular file in the directory and below it, and follows no link there. False, with
 * errno set, if the directory itself cannot be read. */
bool record_each_file(const char *directory, struct record_counts *counts,
                      void (*visit)(FILE *file, void *context), void *context);
