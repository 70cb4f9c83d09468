/* One process that some of the files would be part of, loaded in the order in which it would be. */
#pragma once

#include "cli/machine/dependencies.h"
#include "cli/model/roots.h"

/* Libraries that are opened together: one alone, or those of a Python module. */
struct part {
    const char *module; /* NULL outside Python */
    struct site *site;
    struct list roots;
    bool is_imported_as_is; /* by -m, so nothing is supposed to be imported before it */
};

/* What a process is made of: a program, and what it then opens. Either may be absent. */
struct process_inputs {
    const struct root *program;
    struct list parts;
    bool may_not_happen; /* nothing shows that the parts are ever loaded */
};

/* One library outside Python, opened by a program, which may be NULL. */
struct process_inputs inputs_with_library(const struct root *program, const struct root *library);

/* A file that is started or opened directly, and not loaded because another needs it. */
struct opened_file {
    const struct root *root; /* NULL for a module that only an import leads to */
    const struct dependency *entry;
    struct package *package;
    bool is_certain; /* the process cannot do without it */
};

struct process_model {
    struct process process;
    const struct roots *roots;
    struct process_inputs inputs;
    struct list opened_files, modules;
    struct list openings; /* the import_events in which Python code opens libraries */
    struct map opened_by_path, certain_paths;
    const char *command; /* what starts the process, for a shell; NULL if that is unknown */
};

/* A library that the loader would not find is taken from wherever a copy lies, so that what it
 * needs is known too. Its entry has FOUND_NOWHERE. */
struct process_model *model_of(const struct roots *roots, struct process_inputs inputs);

/* The opened file that a library of the process came in with. NULL for an interpreter. */
const struct opened_file *opened_file_of(const struct process_model *model,
                                         const struct dependency *library);

/* Whether the process cannot do without the library. */
bool is_certain(const struct process_model *model, const struct dependency *library);

/* Whether it is one of NVIDIA's libraries that lies there for others to load, and none does. */
bool is_unused_nvidia_library(const struct opened_file *opened);

/* The package whose Python code names that library in an event of that kind or a surer one. It is
 * `owner`, or was installed with `user`, which may both be NULL. */
const struct package *package_that_opens(const struct process_model *model,
                                         enum import_event_kind kind, const char *library,
                                         struct package *user, const struct package *owner);

/* The name of its package, or else its path. */
const char *owner_name(const struct process_model *model, const struct dependency *library);

/* The process of an interpreter that has imported only that package. */
const struct process_model *model_of_import(const struct roots *roots, struct package *package);

/* The other package that loads a library, if it is imported before the library's user; or NULL. */
struct package *package_to_import_for(const struct process_model *model,
                                      const struct dependency *library);

/* The command that starts the process's interpreter, and one that imports those modules in it. */
const char *python_command(const struct process_model *model);
const char *import_command(const struct process_model *model, const struct list *modules);
