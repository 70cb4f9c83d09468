/* How the blocks of emulated pools go back to the driver. Each function takes the pools' lock. */
#pragma once

#include "serve/emulate/pool.h"

/* Gives back the idle blocks that the GPU has finished with, but keeps at least `keep` bytes. */
void pool_trim(struct pool *pool, size_t keep);

/* Before a pool grows: gives back some of what it does not need, in a time that is bounded. */
void pool_shrink(struct pool *pool);

/* Waits for every idle block of the pool, or with NULL of each pool, and gives it back. */
void pool_release_idle(struct pool *pool);

/* Before a plain free: takes the block at `address`, if there is one, out of its pool. Fails for
 * one that is already free. */
int pool_surrender(void *address);
