/* One kernel, in each form that a driver may be asked to compile. */
#ifdef TILE
#include <cuda_tile.h>
#define KERNEL __tile_global__
#else
#define KERNEL __global__
#endif

extern "C" KERNEL void probe(int *answer)
{
    *answer = 42;
}
