/* The first remedy: NVIDIA's nvJitLink makes machine code of PTX that is too new for the driver.
 * A job is jitlink_begin, each input, jitlink_complete; after a failure the rest do nothing. */
#pragma once

#include "base/buffer.h"
#include "image/fatbin.h"
#include "serve/kernels/jit_options.h"

enum { FIRST_JITLINK = 12000 };

enum jitlink_input {
    JITLINK_CUBIN = 1,
    JITLINK_PTX = 2,
    JITLINK_FATBIN = 4,
    JITLINK_OBJECT = 5,
    JITLINK_LIBRARY = 6,
};

struct jitlink {
    int release;           /* the oldest that will do, as 13050 */
    const char *path;      /* NULL if none was found */
    struct buffer request; /* all that decides the result: the compiler, its flags and its inputs */
    size_t parts;
    int gpu, register_limit;
    bool has_failed, was_cached;
    char complaint[256]; /* empty where the failure is that none was found */
};

/* The path of an nvJitLink of that release or a later one of its major, or NULL. */
const char *jitlink_find(int release);

void jitlink_begin(struct jitlink *job, int release, struct architecture architecture,
                   const struct jit_options *options);
void jitlink_add(struct jitlink *job, enum jitlink_input kind, const void *bytes, size_t size);

/* nvJitLink takes one limit for all inputs, so the lowest holds. 0 is no limit. */
void jitlink_limit_registers(struct jitlink *job, int limit);

/* Ends the job, whatever became of it, and fills an empty buffer. It opens nvJitLink only for a
 * request that the cache lacks. */
bool jitlink_complete(struct jitlink *job, struct buffer *cubin);
