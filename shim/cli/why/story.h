/* What happened in the traces of a run, and what of it took the shim. */
#pragma once

#include "cli/why/trace.h"

/* Lists of strings, each once. */
struct story {
    struct list loaded, not_found, lacking;        /* NVIDIA's libraries */
    struct list repaired, refused;                 /* the files of images */
    struct list bridged, emulated, stubs, wrapped; /* functions */
    struct list reasons;                           /* sentences: why the shim was needed */
};

/* `added` are the entries that run has put in LD_PRELOAD and LD_LIBRARY_PATH. This process's own
 * variables must be without them. */
struct story story_of(const struct traces *traces, const struct list *added);

/* For a library that was found. */
const char *real_path_of(const struct load *load);

/* NULL for a library that was not found, and for any file of cudashim's own. */
struct elf_file *real_file_of(const struct load *load);

/* Whether the process got some library of that name's kind, whatever its version. */
bool has_loaded_like(const struct trace *trace, const char *name);

/* As the process was started, or "a child" where the trace does not show that. */
const char *program_name(const struct trace *trace);

/* For an event "KIND A|B|C": its fields, or none if it is of another kind. The last may hold a "|".
 */
struct list fields_of(const char *event, const char *kind, size_t count);
