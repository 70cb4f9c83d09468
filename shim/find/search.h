/* Where a real library may be, best first. */
#pragma once

#include "base/functions.h"

enum source {
    SOURCE_VARIABLE,
    SOURCE_LOADED,
    SOURCE_RPATH,
    SOURCE_LIBRARY_PATH,
    SOURCE_RUNPATH,
    SOURCE_CACHE,
    SOURCE_SYSTEM,
    SOURCE_HOME,
    SOURCE_COUNT
};

/* "LD_LIBRARY_PATH", "already loaded": for messages. */
const char *source_label(enum table table, enum source source);

/* The command that gives the shim ptxas and nvJitLink, and changes no environment. */
#define INSTALL_COMPILER "cudashim install compiler"

enum { MAX_PATH_VARIABLE = 16384 };

enum search_result { SEARCH_STOPPED, SEARCH_EXHAUSTED, SEARCH_NO_MEMORY, SEARCH_TOO_LONG };

typedef bool search_visitor(const char *path, enum source source, void *context);

/* Offers paths, most of which do not exist, until the visitor returns true. Where the table's
 * variable is set, only what it lists is offered. The visitor may use the loader. */
enum search_result search_each(enum table table, search_visitor *visit, void *context);

/* The same for any other library, in the places of a runtime. No variable applies. */
enum search_result search_soname(const char *soname, search_visitor *visit, void *context);

/* Only what `paths` lists, which is read as CUDASHIM_RUNTIME is. */
enum search_result search_listed(const char *paths, const char *soname, search_visitor *visit,
                                 void *context);

/* The same for a program, such as ptxas; with `paths` NULL, its usual homes and PATH. A set-uid
 * program is offered nothing. */
enum search_result search_program(const char *paths, const char *name, search_visitor *visit,
                                  void *context);

/* What matches a pattern, such as "cublas-12*", among this architecture's parts in the user's store
 * and then in the site's. Within each the newest comes first. */
enum search_result search_store(const char *pattern, search_visitor *visit, void *context);
