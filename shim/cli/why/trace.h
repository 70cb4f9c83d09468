/* What one process did, as the loader (with LD_DEBUG) and the shim wrote it down. */
#pragma once

#include "cli/machine/dependencies.h"

/* A library that the loader was asked for, and had not loaded yet. */
struct load {
    const char *name, *asker;
    const char *path;  /* NULL if it was not found */
    const char *lacks; /* a symbol of its own that nothing defines, or NULL */
    enum found_by found_by;
    bool is_needed;  /* at the start or by DT_NEEDED, and not by dlopen */
    bool is_lazy;    /* the loader looks each of its functions up only when it is called */
    bool was_undone; /* it was unloaded before it had started, because its dlopen failed */
    bool has_started;
};

struct trace {
    struct list loads;  /* in order. The first is the program, under the name that it was given */
    struct list events; /* the shim's lines; base/log.h lists them */
};

struct traces {
    struct list all;
    struct map known;
    size_t left_out; /* beyond the limit */
};

/* Reads the file of one process number. It keeps a process that met CUDA, unless it has one alike.
 */
void traces_read(struct traces *traces, const char *path);

/* Whether a name or a path is that of one of NVIDIA's libraries. */
bool is_of_nvidia(const char *name);
