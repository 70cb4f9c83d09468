/* Makes a fork meet another thread's first call: fork_while_loading load-first|fork-first.
 * The driver must be one whose constructor calls driver_is_loading. */
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int cuInit(unsigned flags);

/* Ample for the other thread to get ahead, if nothing holds it, and far less than the shim waits.
 */
enum { PAUSE_MICROSECONDS = 100000 };
enum progress { NOT_BEGUN, LOADING, LOADED };

static bool loads_first;
static _Atomic(enum progress) driver;
static sem_t may_call, may_fork, has_forked;

void driver_is_loading(void)
{
    driver = LOADING;
    sem_post(&may_fork);
    usleep(PAUSE_MICROSECONDS);
    driver = LOADED;
}

static void *make_first_call(void *unused)
{
    sem_wait(&may_call);
    cuInit(0);
    /* A fork while a thread ends would trouble the sanitizers. */
    sem_wait(&has_forked);
    return unused;
}

static void just_before_fork(void)
{
    if (!loads_first) {
        sem_post(&may_call);
        usleep(PAUSE_MICROSECONDS);
    }
}

/* Registered before the shim's handler, so it runs after it. */
static void before_constructors(void)
{
    pthread_atfork(just_before_fork, NULL, NULL);
}
__attribute__((section(".preinit_array"), used)) static void (*early)(void) = before_constructors;

int main(int count, char **arguments)
{
    static const char *const words[] = {"not begun", "half done", "done"};
    loads_first = count > 1 && strcmp(arguments[1], "load-first") == 0;
    sem_init(&may_call, 0, loads_first);
    sem_init(&may_fork, 0, !loads_first);
    sem_init(&has_forked, 0, 0);
    pthread_t thread;
    pthread_create(&thread, NULL, make_first_call, NULL);

    sem_wait(&may_fork);
    if (fork() == 0)
        _exit(driver);
    int status = 0;
    wait(&status);
    sem_post(&has_forked);
    pthread_join(thread, NULL);
    printf("loading in the child: %s\n", WIFEXITED(status) ? words[WEXITSTATUS(status)] : "killed");
    printf("loading in the parent: %s\n", words[driver]);
    return 0;
}
