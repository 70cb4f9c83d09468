/* Directories of symbolic links, which give libraries the names that the loader looks for. Only the
 * user can change one. It holds no code, so it may lie on a file system that forbids execution. */
#pragma once

#include "cli/support/arena.h"

/* Of two links with one name, the first stands. */
void links_add(struct list *links, const char *name, const char *target);

/* The same links always give the same directory, so runs share it and nothing is cleaned up.
 * Returns NULL where none can be made, and says so the first time. */
const char *private_directory_with(const struct list *links);

/* The same, but in a place that a cluster's nodes do not share, if there is one. */
const char *node_directory_with(const struct list *links);
