#include "find/fork_gate.h"

#include "base/thread.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2 };

/* Threads inside are its readers, and a fork is its writer. */
static pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
static _Atomic(pthread_t) forking_thread;
static pid_t first_process;

extern char __libc_single_threaded __attribute__((weak));

void fork_gate_start(void)
{
    first_process = getpid();
}

bool fork_may_have_stranded_locks(void)
{
    return !(&__libc_single_threaded && __libc_single_threaded) && first_process &&
           getpid() != first_process;
}

bool process_has_one_thread(void)
{
    if (&__libc_single_threaded && !fork_may_have_stranded_locks())
        return __libc_single_threaded;
    return syscall(SYS_gettid) == getpid();
}

static void before_fork(void)
{
    if (pthread_rwlock_timedwrlock(&gate,
                                   seconds_from_now(&(struct timespec){0}, PATIENCE_SECONDS)) == 0)
        forking_thread = pthread_self();
}

static void after_fork_in_parent(void)
{
    if (atomic_compare_exchange_strong(&forking_thread, &(pthread_t){pthread_self()}, 0))
        pthread_rwlock_unlock(&gate);
}

/* To unlock is not enough for glibc, which knows a writer by a number that is another in the child.
 * To start afresh is not enough for a program's ThreadSanitizer. */
static void after_fork_in_child(void)
{
    if (atomic_exchange(&forking_thread, 0)) {
        pthread_rwlock_unlock(&gate);
        pthread_rwlock_init(&gate, NULL);
    }
}

static void add_handlers(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

void fork_gate_watch_forks(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, add_handlers);
}

/* A thread that was cancelled inside, at open() say, would never leave. */
struct gate_pass fork_gate_enter(void)
{
    struct gate_pass pass;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &pass.cancel_state);
    fork_gate_watch_forks();
    /* The program's own fork handlers may call CUDA. */
    pass.has_entered = forking_thread != pthread_self() &&
                       pthread_rwlock_timedrdlock(
                           &gate, seconds_from_now(&(struct timespec){0}, PATIENCE_SECONDS)) == 0;
    return pass;
}

void fork_gate_leave(struct gate_pass pass)
{
    if (pass.has_entered)
        pthread_rwlock_unlock(&gate);
    pthread_setcancelstate(pass.cancel_state, &pass.cancel_state);
}
