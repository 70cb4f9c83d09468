/* The real library behind each table: chosen once, at first need, and never closed. */
#pragma once

#include "base/functions.h"
#include "find/search.h"

/* NULL if there is none. This and the six after it may start the search. */
const char *library_path(enum table table);

/* Why there is none, as a phrase that can follow "but"; NULL if there is one. */
const char *library_problem(enum table table);

/* As 1000 * major + 10 * minor; 0 if there is none. */
int library_version(enum table table);

/* NULL if there is no library or it lacks the function. */
entry library_symbol(enum table table, enum function function);

/* As dlopen gives it, or NULL. */
void *library_handle(enum table table);

/* Whether opening libcuda.so.1 gives a front (see image/identify.h). Does not initialise CUDA. */
bool library_has_front(void);

/* Puts the library in the global scope, where a preloaded tool's dlsym(RTLD_NEXT) finds it. */
void library_make_global(enum table table);

/* A library that someone else opened may be closed again, until the shim *pins* it with a handle of
 * its own. Getting one means waiting for the loader, which a call must not do: the loader may be
 * running a constructor that waits for that call. Until then, keep no address from the library. The
 * answer is also true once it is known that there is no library. */
bool library_is_pinned(enum table table);

/* Gets that handle now, if the library is loaded. For constructors, which have the loader. */
void library_pin_if_loaded(enum table table);

/* For a library that the caller does not use itself, and that another thread may be opening. */
void library_open_if_absent(enum table table);

/* The table that unversioned runtime calls follow, or TABLE_NONE while there is none. */
enum table library_followed_table(void);

/* Called for each file that a search takes (with no problem) or passes over. */
extern void (*library_observer)(enum table table, const char *path, enum source source,
                                const char *problem);
