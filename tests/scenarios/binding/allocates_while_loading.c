/* The host makes its first emulated calls while the plugin's constructor, which then makes the
 * same, holds the loader's lock. */
#include "../../fakes/fake.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

int cuMemAllocAsync(uintptr_t *address, size_t size, void *stream);
int cuMemFreeAsync(uintptr_t address, void *stream);
extern sem_t is_loading;

static int allocate_and_free(void)
{
    uintptr_t address = 0;
    return cuMemAllocAsync(&address, 512, NULL) || cuMemFreeAsync(address, NULL);
}

#ifdef PLUGIN
__attribute__((constructor)) static void load(void)
{
    sem_post(&is_loading);
    usleep(200000);
    allocate_and_free();
}
#else
sem_t is_loading;

bool fake_hook(struct fake_call *call)
{
    static _Atomic uintptr_t next = 1 << 20;
    if (strcmp(call->name, "cuMemAlloc_v2") != 0 && strcmp(call->name, "cuEventCreate") != 0)
        return false;
    *(uintptr_t *)call->words[0] = atomic_fetch_add(&next, 1 << 20);
    return true;
}

static void *load(void *path)
{
    return dlopen(path, RTLD_NOW);
}

int main(int count, char **arguments)
{
    pthread_t thread;
    alarm(20);
    sem_init(&is_loading, 0, 0);
    pthread_create(&thread, NULL, load, arguments[count - 1]);
    sem_wait(&is_loading);
    int failed = allocate_and_free();
    pthread_join(thread, NULL);
    return failed;
}
#endif
