/* The real library behind each table: chosen once, at first need, and never closed. */
#pragma once

#include "base/functions.h"
#include "find/search.h"

/* NULL if there is none. Every function but the last two may start the search. */
const char *library_path(enum table table);

/* Why there is none, as a phrase that can follow "but"; NULL if there is one. */
const char *library_problem(enum table table);

/* As 1000 * major + 10 * minor; 0 if there is none. */
int library_version(enum table table);

/* NULL if there is no library or it lacks the function. */
entry library_symbol(enum table table, enum function function);

/* Puts the library in the global scope, where a preloaded tool's dlsym(RTLD_NEXT) finds it. */
void library_make_global(enum table table);

/* The table that unversioned runtime calls follow, or TABLE_NONE while there is none. */
enum table library_followed_table(void);

/* Called for each file that a search takes (with no problem) or passes over. */
extern void (*library_observer)(enum table table, const char *path, enum source source,
                                const char *problem);
