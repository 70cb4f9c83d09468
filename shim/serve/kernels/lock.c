#include "serve/kernels/lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void kernels_lock(void)
{
    pthread_mutex_lock(&lock);
}

void kernels_unlock(void)
{
    pthread_mutex_unlock(&lock);
}
