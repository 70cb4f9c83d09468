/* What becomes of a set of files on a machine: each function, and each cause of failure. */
#pragma once

#include "cli/causes/question.h"
#include "cli/model/process_model.h"
#include "cudashim.h"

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
    struct list files, causes;
};

/* In the order in which a program meets them. docs/check.md describes each. */
enum cause_kind {
    CAUSE_MISSING_LIBRARY,
    CAUSE_OFF_PATH,
    CAUSE_IMPORT_ORDER,
    CAUSE_WRONG_LIBRARY,
    CAUSE_OLD_LIBRARY,
    CAUSE_UNLINKED,
    CAUSE_DRIVER_FAILS,
    CAUSE_UNSUPPORTED_GPU,
    CAUSE_DRIVER_MAJOR,
    CAUSE_OLD_DRIVER,
    CAUSE_NO_CODE,
    CAUSE_NEWER_PTX,
    CAUSE_COMPRESSION,
    CAUSE_NEWER_COMPILER,
    CAUSE_OLD_JITLINK, /* only `why` can see this */
    CAUSE_UNREAD_CODE, /* this is always a doubt */
    CAUSE_KINDS
};

/* One reason for failure, however many files and processes suffer from it. It is a doubt unless
 * the failure is sure, and is in code that is certainly loaded. */
struct cause {
    enum cause_kind kind;
    const struct process_model *model; /* where it was first met */
    const struct dependency *user;     /* and by which file */
    struct list files;                 /* the paths of all that suffer */
    bool is_in_several_processes, is_doubt;

    const char *name;                 /* of the library at fault, as it is asked for */
    enum table table;                 /* its table, or TABLE_NONE */
    const struct dependency *library; /* the copy in use, or the one off the path; may be NULL */
    const char *better;               /* the path of a copy that would do, or NULL */
    struct list names;                /* the functions that are lacking, or the libraries */
    struct list findings;
    struct map has_file, has_name; /* the two lists above, by their text */
    int has, needs;                /* releases; 0 if unknown */
    int ptx_version, gpu;
    const char *detail;
    const char *targets;  /* of the refused image, where the file's own do not tell */
    const char *compiler; /* the path of the one that the shim would use here, or NULL */
    const char *refusal;  /* what ptxas said against the lowered PTX, or NULL */
    const char *key;

    bool needs_compat;        /* cudashim run cures it with a forward-compatibility driver */
    bool needs_compat_option; /* which it takes only with --compat */
    bool needs_compiler;      /* lowering the PTX does not cure it */
    bool needs_linker;        /* that compiler must be nvJitLink */
    bool is_installed; /* the copy off the path is from `cudashim install`, and run supplies it */
    bool is_lowering_untried; /* no ptxas of the driver's release could be asked */
    bool is_of_machine_code;  /* it is kernels, and no runtime, that are of a later major */
    bool may_be_opened_first; /* by Python code, which would then cure it */
    bool suits_no_gpu;        /* of those that the driver runs; `gpu` is the last of them */
    bool supposes_tegra_refuses;
    bool is_beyond_shim; /* else cudashim run cures it, as far as the routes of `findings` go */
    bool lacks_shim;     /* some process that suffers does not use the shim yet */
};

struct note {
    const char *kind; /* its code in JSON */
    const char *path;
    const char *text; /* a sentence, without the full stop */
    bool is_minor;    /* only for --verbose and JSON */
};

struct missing_library {
    const char *name, *needed_by;
    const char *directory; /* of a copy that the loader does not find, or NULL */
    enum table table;      /* TABLE_NONE if the shim does not cover it */
};

struct analysis {
    struct question question;
    struct roots roots;

    struct list files; /* each elf_file that was read */
    struct list findings, causes, doubts, notes, missing;
    /* NVIDIA's libraries that are absent, and whose names some file holds for dlopen. */
    struct list absent_names;
    const char *first_with_absent_name;
    struct list providers[LIBRARY_COUNT]; /* those in use */
    int floors[LIBRARY_COUNT];
    int gpus[MAX_GPUS]; /* the question's, or this machine's */
    size_t gpu_count;
    const char *no_device;        /* why a driver that is there finds no GPU */
    const char *container_option; /* what gives this container the GPU; NULL if it is none */

    /* What has been recorded or examined, so that each thing is so only once. */
    struct map findings_by_key, examined;
    struct map files_read, missing_by_name;
    struct map causes_by_key[CAUSE_KINDS], doubts_by_key[CAUSE_KINDS];
    struct map notes_by_path;     /* lists */
    struct map program_with;      /* by a library's path, a program that brings it along */
    struct map choices_of_run[2]; /* by the loader's driver; the second for where it is too old */
};

/* A library that many roots share is examined once for each set of circumstances that it meets. */
struct circumstances {
    const struct elf_file *file, *libraries[TABLE_COUNT];
    bool has_shim, is_certain;
    unsigned linked_tables;
    int kernels_on_driver; /* its release plus one; 0 where the file's functions are examined */
};

bool are_new(struct analysis *analysis, const struct circumstances *met);

/* Adds a name unless the cause has it. */
void cause_add_name(struct cause *cause, const char *name);

/* There is one of each kind for a path. */
struct note *add_note(struct analysis *analysis, const char *kind, const char *path,
                      const char *text);

/* The shim in the process, linked or preloaded; or NULL. */
const struct dependency *shim_in(const struct process_model *model);

/* Whether some process gets a library for the table, which may be TABLE_NONE. */
bool has_provider(const struct analysis *analysis, enum table table);

bool finding_is_served(const struct finding *finding);

/* Whether the shim, with the present settings, leaves no call to fail of it. */
bool cause_is_served(const struct cause *cause);

/* Whether the shim that the files already use does so, with nothing more to type. */
bool cause_is_cured(const struct cause *cause);

/* Whether the exit status is 0. */
bool analysis_passes(const struct analysis *analysis);
