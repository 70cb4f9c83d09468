#include "serve/kernels/lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void guard_fork(void)
{
    pthread_atfork(kernels_lock, kernels_unlock, kernels_unlock);
}

void kernels_lock(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, guard_fork);
    pthread_mutex_lock(&lock);
}

void kernels_unlock(void)
{
    pthread_mutex_unlock(&lock);
}
