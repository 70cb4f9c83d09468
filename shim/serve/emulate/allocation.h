/* What the rest of the shim does with the blocks of emulated pools. */
#pragma once

#include "serve/emulate/pool.h"

/* Gives idle blocks back to the driver until the pool, or with NULL each pool, holds at most `keep`
 * bytes. Takes the lock. */
enum patience { FINISHED_BLOCKS_ONLY, WAIT_FOR_BLOCKS };
void pool_release(struct pool *pool, size_t keep, enum patience patience);

/* Before a plain free: takes the block at `address`, if there is one, out of its pool. Fails for
 * one that is already free. Takes the lock. */
int pool_surrender(void *address);
