/* The steps in which one scene is examined, in their order. Each adds to the analysis. */
#pragma once

#include "cli/check/analysis.h"

struct examination {
    struct analysis *analysis;
    const struct scene *scene;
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

/* gaps.c: libraries that the loader would not find. Fills `libraries` and `off_path`. */
void examine_gaps(struct examination *examination);

/* providers.c: which driver and runtimes the process gets, and whether the driver starts. */
void examine_providers(struct examination *examination);

/* These take one of `libraries`. */
void examine_functions(struct examination *examination, const struct dependency *user);
void examine_symbols(struct examination *examination, const struct dependency *user);
void examine_kernels(struct examination *examination, const struct dependency *user);
void examine_file_for_notes(struct examination *examination, const struct dependency *user);

void examine_hazards(struct examination *examination);

/* The cause for a driver of an earlier major than a runtime's, or for one that lacks a function. */
struct cause *blame_old_driver(struct examination *examination, enum cause_kind kind,
                               const struct dependency *user, int needs);

/* Records that the driver or a runtime is in use, and that the files need that release of it. */
void note_use(struct examination *examination, enum table table, struct provider provider,
              int floor);

/* Why a table that the process calls has no library. */
struct cause *absence_of(struct examination *examination, enum table table);

/* The release of the loader's driver, or else of the one that the shim finds; or 0. */
int driver_in_use(const struct examination *examination);
