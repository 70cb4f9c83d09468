/* Not a pthread mutex, which would be half of what the shim adds to the registration of an image.
 */
#include "serve/kernels/lock.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

/* It starts out taken, so that its first user comes to lock_slowly. */
static atomic_bool is_taken = true;

__attribute__((noinline)) static void lock_slowly(void)
{
    static atomic_bool minds_forks;
    int saved_errno = errno;
    if (!atomic_exchange(&minds_forks, true))
        pthread_atfork(kernels_lock, kernels_unlock, kernels_unlock);
    else
        while (atomic_exchange(&is_taken, true))
            nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    errno = saved_errno;
}

void kernels_lock(void)
{
    if (atomic_exchange(&is_taken, true))
        lock_slowly();
}

void kernels_unlock(void)
{
    atomic_store_explicit(&is_taken, false, memory_order_release);
}
