#include "serve/kernels/lock.h"

#include "base/thread.h"
#include "find/fork_gate.h"

#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A fork handler could keep it free, but would hang a program whose signal handler forks. */
bool kernels_lock(void)
{
    enum { PATIENCE_SECONDS = 2 };
    static atomic_bool is_stranded;
    if (pthread_mutex_trylock(&lock) == 0)
        return true;
    if (!fork_may_have_stranded_locks())
        return pthread_mutex_lock(&lock) == 0;
    const struct timespec *deadline = seconds_from_now(&(struct timespec){0}, PATIENCE_SECONDS);
    bool has_failed = is_stranded || pthread_mutex_timedlock(&lock, deadline) != 0;
    is_stranded = has_failed;
    return !has_failed;
}

void kernels_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void locked_add(struct index *index, struct index_entry *entry, const void *handle)
{
    if (kernels_lock()) {
        index_add(index, entry, key_of_address(handle));
        kernels_unlock();
    }
}

static void *locked_call(void *(*action)(struct index *, struct key), struct index *index,
                         const void *handle)
{
    if (!kernels_lock())
        return NULL;
    void *entry = action(index, key_of_address(handle));
    kernels_unlock();
    return entry;
}

void *locked_find(struct index *index, const void *handle)
{
    return locked_call(index_find, index, handle);
}

void *locked_take(struct index *index, const void *handle)
{
    return locked_call(index_take, index, handle);
}
