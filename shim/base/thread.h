#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Starts a thread that takes none of the program's signals. */
static inline bool thread_start(pthread_t *thread, void *(*function)(void *), void *argument)
{
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    bool has_started = pthread_create(thread, NULL, function, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return has_started;
}

/* A deadline for the timed locks of pthreads. The clock_gettime of glibc 2.17 crashes before libc's
 * constructor has run, and a program may call CUDA that early. */
static inline const struct timespec *seconds_from_now(struct timespec *deadline, int seconds)
{
    syscall(SYS_clock_gettime, CLOCK_REALTIME, deadline);
    deadline->tv_sec += seconds;
    return deadline;
}
