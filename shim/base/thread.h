#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <time.h>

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

/* A deadline for the timed locks of pthreads. */
static inline const struct timespec *seconds_from_now(struct timespec *deadline, int seconds)
{
    clock_gettime(CLOCK_REALTIME, deadline);
    deadline->tv_sec += seconds;
    return deadline;
}
