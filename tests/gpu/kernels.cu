#include "kernels.h"

__device__ unsigned table[4];

extern "C" __global__ void empty()
{
}

extern "C" __global__ void add(unsigned *values, unsigned amount)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] += amount;
}

static __device__ unsigned blocks_in_cluster()
{
    unsigned blocks = 1;
#if __CUDA_ARCH__ >= 900
    asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(blocks));
#endif
    return blocks;
}

extern "C" __global__ void cluster_size(unsigned *out)
{
    *out = blocks_in_cluster();
}

extern "C" __global__ void adjustable(unsigned *out)
{
    *out = blocks_in_cluster();
}

extern "C" __global__ void hold(volatile unsigned *words, size_t count, unsigned tag,
                                unsigned cycles, unsigned *faults)
{
    for (size_t at = threadIdx.x; at < count; at += blockDim.x)
        words[at] = tag;
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
    for (size_t at = threadIdx.x; at < count; at += blockDim.x)
        if (words[at] != tag)
            atomicAdd(faults, 1);
}

extern "C" __global__ void mark_processor(unsigned *bits)
{
    unsigned processor;
    asm("mov.u32 %0, %%smid;" : "=r"(processor));
    for (long long start = clock64(); clock64() - start < 20000;)
        continue;
    atomicOr(&bits[processor / 32], 1U << processor % 32);
}

const void *const kernel_empty = (const void *)empty;
const void *const kernel_add = (const void *)add;
const void *const kernel_cluster_size = (const void *)cluster_size;
const void *const kernel_adjustable = (const void *)adjustable;
const void *const kernel_hold = (const void *)hold;
const void *const kernel_mark_processor = (const void *)mark_processor;
const void *const device_table = table;
