/* A plugin whose constructor, which holds the loader's lock, waits for a thread that calls CUDA. */
#include <pthread.h>
#include <unistd.h>

int cuDriverGetVersion(int *version), cudaRuntimeGetVersion(int *version);

static int driver, runtime;

static void *ask(void *nothing)
{
    cuDriverGetVersion(&driver);
    cudaRuntimeGetVersion(&runtime);
    return nothing;
}

__attribute__((constructor)) static void load(void)
{
    pthread_t thread;
    alarm(20);
    pthread_create(&thread, NULL, ask, NULL);
    pthread_join(thread, NULL);
}

int work(void)
{
    return driver != 12040 || runtime != 12040;
}
