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

/* What a scene is made of. Either field may be empty. */
struct cast {
    const struct root *program;
    struct list parts;
    bool is_a_guess; /* nothing shows that the parts are loaded, or that they are loaded together */
};

/* One library outside Python, opened by a program, which may be NULL. */
struct cast cast_of_library(const struct root *program, const struct root *library);

/* A root of the process. */
struct member {
    const struct root *root; /* NULL for a module that only an import leads to */
    const struct dependency *entry;
    struct package *package;
    bool is_certain; /* the process cannot do without it */
};

struct scene {
    struct process process;
    const struct roots *roots;
    struct cast cast;
    struct list members, modules;
    struct list openings; /* the import_events in which Python code opens libraries */
    struct map member_by_path, certain_paths;
    const char *command; /* what starts the process, for a shell; NULL if that is unknown */
};

/* A library that the loader would not find is taken from wherever a copy lies, so that what it
 * needs is known too. Its entry has FOUND_NOWHERE. */
struct scene *scene_of(const struct roots *roots, struct cast cast);

/* The root that a library of the process came in with. NULL for an interpreter. */
const struct member *member_of(const struct scene *scene, const struct dependency *library);

/* Whether the process cannot do without the library. */
bool is_certain(const struct scene *scene, const struct dependency *library);

/* Whether it is one of NVIDIA's libraries that lies there for others to load, and none does. */
bool is_spare(const struct member *member);

/* The package whose Python code names that library in an event of that kind or a surer one. It is
 * `owner`, or was installed with `user`, which may both be NULL. */
const struct package *package_that_opens(const struct scene *scene, enum import_event_kind kind,
                                         const char *library, struct package *user,
                                         const struct package *owner);

/* The name of its package, or else its path. */
const char *member_name(const struct scene *scene, const struct dependency *library);

/* The process of an interpreter that has imported only that package. */
const struct scene *scene_of_import(const struct roots *roots, struct package *package);

/* The other package that loads a library, if it is imported before the library's user; or NULL. */
struct package *package_to_import_for(const struct scene *scene, const struct dependency *library);

/* The command that starts the scene's interpreter, and one that imports those modules in it. */
const char *python_command(const struct scene *scene);
const char *import_command(const struct scene *scene, const struct list *modules);
