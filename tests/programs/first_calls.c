/* Makes a process's first calls at awkward moments: first_calls SCENARIO [PLUGIN].
 * Over the fakes of 12.0, with CUDASHIM_FALLBACK=stub. Prints "ok" if every result was right. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int cuInit(unsigned flags);
int cudaDeviceSynchronize(void);
int cudaFuncGetName(const char **name, const void *kernel);
int cudaGetLastError(void);
int cudaPeekAtLastError(void);

enum { THREADS = 64, NOT_SUPPORTED = 801 };

static pthread_barrier_t start;
static const char *scenario, *plugin;

static void require(int condition, const char *what)
{
    if (!condition) {
        printf("failed: %s\n", what);
        fflush(stdout);
        _exit(1);
    }
}

static void calls(void)
{
    require(cudaGetLastError() == 0, "no error at first");
    require(cudaDeviceSynchronize() == 0 && cuInit(0) == 0, "forwarded calls");
    require(cudaFuncGetName(NULL, NULL) == NOT_SUPPORTED, "a stub");
    require(cudaPeekAtLastError() == NOT_SUPPORTED && cudaGetLastError() == NOT_SUPPORTED,
            "the thread's last error");
}

static int is(const char *name)
{
    return scenario && strcmp(scenario, name) == 0;
}

static void *call_together(void *unused)
{
    pthread_barrier_wait(&start);
    calls();
    /* A fork while a thread ends would trouble the sanitizers. */
    pthread_barrier_wait(&start);
    return unused;
}

static void *call_forever(void *unused)
{
    for (call_together(unused); scenario;)
        calls();
    /* A fork while a thread ends would trouble the sanitizers. */
    pthread_barrier_wait(&start);
    return unused;
}

static void use_plugin(void)
{
    void *handle = dlopen(plugin, RTLD_NOW);
    require(handle && ((int (*)(void))dlsym(handle, "work"))() == 0, "the plugin");
    dlclose(handle);
}

static void call_in_child(void)
{
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        calls();
        _exit(0);
    }
    int status;
    require(waitpid(child, &status, 0) == child && status == 0, "the child");
}

static void race(int count, void *(*others)(void *), void (*own)(void))
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&start, NULL, count + 1);
    for (int at = 0; at < count; at++)
        require(pthread_create(&threads[at], NULL, others, NULL) == 0, "a thread");
    pthread_barrier_wait(&start);
    own();
    pthread_barrier_wait(&start);
    for (int at = 0; at < count; at++)
        others == call_forever ? pthread_detach(threads[at]) : pthread_join(threads[at], NULL);
}

/* This array runs before every constructor, the shim's too. */
static void before_constructors(int count, char **arguments, char **environment)
{
    scenario = arguments[1];
    plugin = count > 2 ? arguments[2] : NULL;
    if (is("constructor")) {
        environ = environment;
        calls();
    }
}
__attribute__((section(".preinit_array"), used)) static __typeof__(&before_constructors) early =
    before_constructors;

__attribute__((destructor)) static void after_main(void)
{
    if (is("destructor"))
        calls();
}

int main(void)
{
    if (is("threads"))
        race(THREADS, call_together, calls);
    else if (is("fork"))
        race(4, call_together, call_in_child);
    else if (is("dlopen"))
        race(4, call_together, use_plugin);
    else if (is("outliving"))
        race(4, call_forever, calls);
    else if (is("atexit"))
        atexit(calls);
    else
        require(is("constructor") || is("destructor"), "a known scenario");
    puts("ok");
    return 0;
}
