/* Runs a compiler in a process that the program cannot notice. */
#pragma once

#include "base/buffer.h"
#include "base/mapped_file.h"

#include <stdbool.h>

/* The child's input and output are files in memory, which it opens by these paths. */
#define CHILD_INPUT "/proc/self/fd/0"
#define CHILD_OUTPUT "/proc/self/fd/3"

struct child {
    const char *const *arguments; /* the first is an absolute path */
    struct mapped_file input;
    unsigned seconds; /* the most that it may take, or 0 for no limit */

    struct buffer output; /* the caller frees it */
    char log[2048];       /* the start of what it printed */
    int signal;           /* that ended it, or 0 */
};

/* True if it ended with status 0. It gets no variable and no descriptor of the program's. */
bool child_run(struct child *child);
