/* What becomes of each input of a link. The driver's linker refuses machine code from a newer
 * toolkit, so where one input goes to nvJitLink, that takes over the whole link. For that the shim
 * keeps a copy of each until the link is destroyed. Lowered PTX goes to the driver like any input.
 */
#pragma once

#include "base/functions.h"
#include "base/index.h"
#include "serve/kernels/repair.h"

enum input_type { INPUT_CUBIN, INPUT_PTX, INPUT_FATBIN, INPUT_OBJECT, INPUT_LIBRARY, INPUT_TYPES };

struct input {
    struct input *next;
    enum input_type type;
    struct buffer copy;
    struct jit_options options;
    bool is_held_back; /* from the driver, which has had the others */
};

/* CUDA lets only one thread use a link at a time. */
struct link_job {
    struct index_entry by_state;
    struct jit_options options;
    struct input *inputs, **end;
    bool lacks_an_input, has_machine_code;
    int gpu;
    char suffix;
    enum function add_data; /* the variant that the program uses */

    int release;             /* of the compiler that has taken over, or 0 */
    struct diagnosis newest; /* of the input with the newest PTX */
    struct buffer cubin;
};

/* The arguments of cuLinkAddData, or of cuLinkAddFile with its file mapped. */
struct addition {
    enum function add_data;
    void *state;
    int type;
    const void *bytes;
    size_t size;
    const char *name;
    unsigned count;
    const int *options;
    void **values;
};

/* `add_file` is the function that the program called, or FUNCTION_COUNT if it gave bytes. */
int link_add_input(struct link_job *link, struct addition *call, enum function add_file);

/* Passes the call on as the program made it. */
int link_add_original(const struct addition *call, enum function add_file);

/* Once the compilers have failed: the driver gets what it has not had, lowered where that is
 * needed. */
int link_add_held_back(struct link_job *link, void *state, const struct compiler_job *job);
