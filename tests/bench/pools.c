/* Emulated pools over a fake driver whose GPU lags the host. Runs each workload at one size and at
 * ten times that, and prints "WORKLOAD SIZE DRIVER-CALLS BLOCKS NANOSECONDS": calls and time for
 * one allocation, and the blocks that the driver holds at the end. */
#include "../fakes/fake.h"
#include "clock.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int cuMemAllocFromPoolAsync(uintptr_t *address, size_t size, void *pool, uintptr_t stream);
int cuMemFreeAsync(uintptr_t address, uintptr_t stream);
int cuMemPoolCreate(void **pool, const int properties[22]);

enum { MOST = 100000, CYCLES = 20000, SIZE = 1 << 20, FIRST_STREAM = 8, NEVER = INT_MAX };

/* The GPU finishes the work of a free once `lag` more frees have come. */
static long calls, blocks, frees, lag = NEVER, recorded_at[MOST];
static uintptr_t context = 0xc0, latest_block, latest_event, dead_blocks;

#define IS(function) (strcmp(call->name, #function) == 0)

bool fake_hook(struct fake_call *call)
{
    const uintptr_t *w = call->words;
    calls++;
    if (IS(cuPointerGetAttribute) && w[2] / SIZE <= dead_blocks)
        call->result = 1;
    else if (IS(cuPointerGetAttribute))
        *(uint64_t *)w[0] = w[2];
    else if (IS(cuStreamGetCtx) || IS(cuCtxGetCurrent))
        *(uintptr_t *)w[IS(cuStreamGetCtx)] = context;
    else if (IS(cuEventRecord))
        recorded_at[w[0]] = ++frees;
    else if (IS(cuEventQuery))
        call->result = frees - recorded_at[w[0]] >= lag ? 0 : 600;
    else if (IS(cuEventCreate))
        *(uintptr_t *)w[0] = ++latest_event % MOST;
    else if (IS(cuMemAlloc_v2))
        *(uintptr_t *)w[0] = ++latest_block * SIZE, blocks++;
    else
        blocks -= IS(cuMemFree_v2);
    return !IS(cuDriverGetVersion);
}

static void *pools[MOST];
static long allocations;
static double started;

static void start_counting(void)
{
    calls = allocations = 0;
    started = now();
}

static uintptr_t allocate(int pool, int stream)
{
    uintptr_t address;
    allocations++;
    if ((!pools[pool] && cuMemPoolCreate(&pools[pool], (const int[22]){1, 0, 1})) ||
        cuMemAllocFromPoolAsync(&address, SIZE, pools[pool], FIRST_STREAM + stream))
        exit(EXIT_FAILURE);
    return address;
}

static void release(uintptr_t address, int stream)
{
    if (cuMemFreeAsync(address, FIRST_STREAM + stream))
        exit(EXIT_FAILURE);
}

static void leave_idle(int count)
{
    for (int stream = 1; stream <= count; stream++)
        release(allocate(0, stream), stream);
}

static void streams_in_turn(int count)
{
    for (int cycle = 0; cycle < CYCLES; cycle++)
        release(allocate(0, cycle % count), cycle % count);
}

static void pools_in_turn(int count)
{
    for (int cycle = 0; cycle < CYCLES; cycle++)
        release(allocate(cycle % count, 0), 0);
}

static void blocks_in_use(int count)
{
    while (count--)
        allocate(0, 0);
    start_counting();
    streams_in_turn(1);
}

static void growing_past_busy_blocks(int count)
{
    leave_idle(count);
    start_counting();
    while (count--)
        allocate(0, 0);
}

static void freed_on_a_lagging_stream(int count)
{
    lag = count;
    for (int cycle = 0; cycle < CYCLES; cycle++)
        release(allocate(0, 0), 1);
}

static void blocks_of_a_dead_context(int count)
{
    leave_idle(count);
    context++;
    dead_blocks = latest_block;
    blocks = 0;
    lag = 0;
    start_counting();
    for (int cycle = 0; cycle < CYCLES; cycle++)
        release(allocate(0, 0), 1);
}

/* In a process of its own, since pools last. */
static int measure(const char *name, void (*workload)(int), int size)
{
    int status = 0;
    if (fork() == 0) {
        start_counting();
        workload(size);
        printf("%s %d %.1f %ld %.0f\n", name, size, (double)calls / (double)allocations, blocks,
               (now() - started) / (double)allocations);
        exit(EXIT_SUCCESS);
    }
    return wait(&status) < 0 || status;
}

#define MEASURE(workload, size)                                                                    \
    (measure(#workload, workload, size) || measure(#workload, workload, 10 * (size)))

int main(void)
{
    return MEASURE(streams_in_turn, 17) || MEASURE(pools_in_turn, 100) ||
           MEASURE(blocks_in_use, 2000) || MEASURE(growing_past_busy_blocks, 500) ||
           MEASURE(freed_on_a_lagging_stream, 50) || MEASURE(blocks_of_a_dead_context, 100);
}
