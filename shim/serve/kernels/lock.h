/* Guards the tables that this folder keeps. It is never held across a call to CUDA or the loader.
 */
#pragma once

#include "base/index.h"

#include <stdbool.h>

/* False in a child that was forked while another thread held it. Its tables may be half changed, so
 * that child does without them. */
bool kernels_lock(void);
void kernels_unlock(void);

/* The functions of index.h under the lock, for an entry that is known by a handle of CUDA's. */
void locked_add(struct index *index, struct index_entry *entry, const void *handle);
void *locked_find(struct index *index, const void *handle);
void *locked_take(struct index *index, const void *handle);
