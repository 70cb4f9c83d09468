/* Chooses among the files of a search, opens one, and says what it passed over. For library.c. */
#pragma once

#include "base/functions.h"

#include <link.h>

enum { MAX_PROBLEM = 768 };

struct library_choice {
    enum table table;
    struct link_map *loaded; /* a usable library that the process has already, or NULL */
    char *problem; /* MAX_PROBLEM bytes for why there is none; NULL to choose in silence */
    bool has_one_passed_over, blames_stand_in, has_other_major;
    struct link_map *map;
};

/* Gives `loaded` without using the loader, or a library that it has opened for good, or NULL. */
struct link_map *choose_library(struct library_choice *choice);

/* Each says why that is no library for the table, or gives NULL. */
const char *inspect_file(const char *path, enum table table, bool *is_front);
const char *inspect_loaded(const struct link_map *map, enum table table);

/* The path to report: for a driver that was opened by a link of `cudashim run`, where that leads.
 */
const char *reported_path(const struct link_map *map);
