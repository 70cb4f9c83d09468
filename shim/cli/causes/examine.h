/* The stages in which one process is examined, in their order. Each adds to the analysis. A *user*
 * is a file that needs something, and to *blame* is to record a cause, or a doubt, for it. */
#pragma once

#include "cli/causes/analysis.h"
#include "cli/model/kernel_images.h"

struct examination {
    struct analysis *analysis;
    const struct process_model *model;
    /* The libraries that are judged: not those that are absent, damaged or optional. */
    struct list libraries;
    struct list off_path; /* copies that the loader would not find */

    /* For each table: what the loader gives, and what the shim, which looks further, finds. */
    struct provider plain[TABLE_COUNT], shimmed[TABLE_COUNT];
    const struct dependency *entries[TABLE_COUNT]; /* of `plain`, or of a copy off the path */
    const struct dependency *askers[TABLE_COUNT];
    bool is_used[TABLE_COUNT], is_linked[TABLE_COUNT];
    struct cause *absences[TABLE_COUNT]; /* why a table has no library */
    enum table first_runtime;            /* unversioned imports go to it */
};

/* The cause of that kind and key, with `user` among those that suffer from it. It is a doubt unless
 * the failure `is_sure` and `user` is certainly loaded. */
struct cause *cause_for(struct examination *examination, enum cause_kind kind, const char *key,
                        const struct dependency *user, bool is_sure);

/* Records that `user` asks for a library and gets none. `library` may have a copy off the path. */
struct cause *blame_gap(struct examination *examination, const struct dependency *user,
                        const struct dependency *library, bool is_sure);

/* gaps.c: libraries that the loader would not find. Fills `libraries` and `off_path`. */
void examine_gaps(struct examination *examination);

/* providers.c: which driver and runtimes the process gets, and whether the driver starts. */
void examine_providers(struct examination *examination);

/* kernels.c: whether that driver runs the GPUs that the question supposes. */
void examine_gpus(struct examination *examination);

/* These take one of `libraries`. */
void examine_functions(struct examination *examination, const struct dependency *user);
void examine_symbols(struct examination *examination, const struct dependency *user);
void examine_compiling(struct examination *examination, const struct dependency *user);
void examine_kernels(struct examination *examination, const struct dependency *user);

/* Comes after the last process. */
void find_better_copies(const struct analysis *analysis, struct list causes);

/* The cause for a driver of an earlier major than a runtime's, or for one that lacks a function. */
struct cause *blame_old_driver(struct examination *examination, enum cause_kind kind,
                               const struct dependency *user, int needs, bool is_sure);

/* `problem` follows the path of the process's driver. */
struct cause *blame_failed_driver(struct examination *examination, const char *problem);

struct cause *blame_kernels(struct examination *examination, const struct dependency *user, int gpu,
                            const struct kernel_verdict *verdict, bool is_sure);

/* Sets the cause's `compiler`. What this machine has says nothing about a supposed one. */
void find_compiler(const struct analysis *analysis, struct cause *cause);

/* What becomes of one function that `user` calls. */
void examine_call(struct examination *examination, const struct dependency *user,
                  const struct import *import);

/* Records that the driver or a runtime is in use, and that the files need that release of it. */
void note_use(struct examination *examination, enum table table, struct provider provider,
              int floor);

/* The runtime that gets the calls of `user` in place of the process's shim, or NULL. */
const struct dependency *runtime_before_shim(const struct examination *examination,
                                             const struct dependency *user);

/* Why a table that the process calls has no library. */
struct cause *absence_of(struct examination *examination, enum table table);

/* The release of the loader's driver, or else of the one that the shim finds; or 0. */
int driver_in_use(const struct examination *examination);
