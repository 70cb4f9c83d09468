/* What a set of files needs from CUDA, and what becomes of each function. */
#pragma once

#include "cli/dependencies.h"
#include "dispatch/route.h"

/* The library that calls of one table would reach: a file, a supposed release, or neither. */
struct provider {
    struct elf_file *file;
    int release;
};

enum outcome { OUTCOME_PRESENT, OUTCOME_MISSING, OUTCOME_DRIVER_TOO_OLD };

struct finding {
    const char *name;
    enum table table;
    int since;                 /* 0 for a name that the list lacks */
    int driver_since;          /* the oldest driver on which it works */
    enum outcome outcome;      /* without the shim */
    enum cudashim_route route; /* with it */
    bool needs_emulation;      /* a stub that CUDASHIM_FALLBACK=emulate would serve */
    struct list files;
};

enum note_kind {
    NOTE_STATIC_RUNTIME,
    NOTE_UNLINKED_DRIVER,
    NOTE_UNLINKED_RUNTIME,
    NOTE_LINK_STUB,
    NOTE_OTHER_MAJOR,
    NOTE_KINDS
};

struct missing_library {
    const char *name, *needed_by;
    enum table table; /* TABLE_NONE if the shim does not cover it */
};

struct unreadable {
    const char *path, *problem;
};

struct analysis {
    /* Set by the caller. A supposed release is 0 for no such library. */
    bool supposes_driver, supposes_runtimes;
    int supposed[LIBRARY_COUNT];

    size_t files_read;
    struct list findings, missing, unreadable;
    struct list notes[NOTE_KINDS];        /* paths */
    struct list providers[LIBRARY_COUNT]; /* those in use */
    struct list runtimes_seen;            /* elf_files that may be better than those */
    int floors[LIBRARY_COUNT];
    void *finding_tree, *missing_tree;
};

void analysis_add(struct analysis *analysis, const char *path, struct elf_file *file);
void analysis_add_unreadable(struct analysis *analysis, const char *path, const char *problem);
bool analysis_is_all_there(const struct analysis *analysis);

/* Sentences that say what to do, best first. */
struct list analysis_advice(const struct analysis *analysis);

void analysis_print_text(const struct analysis *analysis);
void analysis_print_json(const struct analysis *analysis);
