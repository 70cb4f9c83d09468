#include "find/fork_gate.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PAUSE_NANOSECONDS = 200000, MAX_PAUSES = 10000, SEATS = 32 };

/* Each thread inside has a seat. Not a thread-local variable: in an older glibc, a thread's first
 * use of one takes the loader's lock. */
static struct seat {
    _Atomic(pthread_t) thread;
    int depth;
} seats[SEATS];
static atomic_int forks_waiting;
static bool forked_among_threads;

extern char __libc_single_threaded __attribute__((weak));

static bool never_had_threads(void)
{
    return &__libc_single_threaded && __libc_single_threaded;
}

bool process_has_one_thread(void)
{
    if (&__libc_single_threaded && !forked_among_threads)
        return __libc_single_threaded;
    return syscall(SYS_gettid) == getpid();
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

static struct seat *seat_of(pthread_t thread)
{
    for (struct seat *seat = seats; seat < seats + SEATS; seat++)
        if (seat->thread == thread)
            return seat;
    return NULL;
}

static struct seat *take_seat(void)
{
    for (struct seat *seat; (seat = seat_of(0));)
        if (atomic_compare_exchange_strong(&seat->thread, &(pthread_t){0}, pthread_self()))
            return seat;
    return NULL;
}

void fork_gate_enter(void)
{
    struct seat *seat = seat_of(pthread_self());
    for (int pauses = 0; !seat && pauses <= MAX_PAUSES; pauses++) {
        seat = take_seat();
        if (seat && forks_waiting && pauses < MAX_PAUSES) {
            seat->thread = 0;
            seat = NULL;
        }
        if (!seat)
            pause_briefly();
    }
    if (seat)
        seat->depth++;
}

void fork_gate_leave(void)
{
    struct seat *seat = seat_of(pthread_self());
    if (seat && !--seat->depth)
        seat->thread = 0;
}

static bool is_anothers(const struct seat *seat)
{
    pthread_t thread = seat->thread;
    return thread && thread != pthread_self();
}

static void before_fork(void)
{
    forks_waiting++;
    int pauses = 0;
    for (const struct seat *seat = seats; seat < seats + SEATS; seat++)
        for (; is_anothers(seat) && pauses < MAX_PAUSES; pauses++)
            pause_briefly();
}

static void after_fork_in_parent(void)
{
    forks_waiting--;
}

static void after_fork_in_child(void)
{
    forked_among_threads |= !never_had_threads();
    forks_waiting = 0;
    for (struct seat *seat = seats; seat < seats + SEATS; seat++)
        if (is_anothers(seat)) {
            seat->depth = 0;
            seat->thread = 0;
        }
}

void fork_gate_install(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
