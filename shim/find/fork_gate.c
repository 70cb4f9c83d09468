#include "find/fork_gate.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { PAUSE_NANOSECONDS = 200000, MAX_PAUSES = 10000 };

static atomic_int threads_inside, forks_waiting;
static _Thread_local int depth;
static bool forked_among_threads;

extern char __libc_single_threaded __attribute__((weak));

bool process_has_one_thread(void)
{
    return &__libc_single_threaded && __libc_single_threaded;
}

bool fork_may_have_stranded_locks(void)
{
    return forked_among_threads;
}

static void pause_briefly(void)
{
    int saved_errno = errno;
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    errno = saved_errno;
}

void fork_gate_enter(void)
{
    if (depth++)
        return;
    threads_inside++;
    for (int pauses = 0; forks_waiting && pauses < MAX_PAUSES; pauses++) {
        threads_inside--;
        pause_briefly();
        threads_inside++;
    }
}

void fork_gate_leave(void)
{
    if (!--depth)
        threads_inside--;
}

static void before_fork(void)
{
    forks_waiting++;
    for (int pauses = 0; threads_inside > (depth > 0) && pauses < MAX_PAUSES; pauses++)
        pause_briefly();
}

static void after_fork_in_parent(void)
{
    forks_waiting--;
}

static void after_fork_in_child(void)
{
    forked_among_threads |= !process_has_one_thread();
    forks_waiting = 0;
    threads_inside = depth > 0;
}

void fork_gate_install(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
