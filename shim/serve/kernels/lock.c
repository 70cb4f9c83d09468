#include "serve/kernels/lock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void kernels_lock(void)
{
    static atomic_bool minds_forks;
    if (!minds_forks && !atomic_exchange(&minds_forks, true))
        pthread_atfork(kernels_lock, kernels_unlock, kernels_unlock);
    pthread_mutex_lock(&mutex);
}

void kernels_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}
