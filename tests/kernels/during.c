/* during WHAT FILE: loads the PTX in FILE, in a program that does one of these. It prints each status
 * that is not 0.
 *
 *   threads            loads it on eight threads
 *   ignores, reaps     ignores SIGCHLD, or has a handler that reaps every child
 *   closes             has closed its standard descriptors
 *   interrupts         takes a SIGINT for its process group, as from Ctrl-C
 *   forks, exits       on another thread. The child of the fork loads it too
 *
 * The last three wait until a compiler has made the file "working", and the first two of them then
 * make the file "done". */
#include "../uses/common.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, SECONDS_FOR_A_HANG = 60 };

static char ptx[1 << 20];
static atomic_int signals, fork_handlers;
static const char *what;

#define IS(name) (strcmp(what, name) == 0)

static void *load(void *unused)
{
    CHECK(cuModuleLoadData(&(CUmodule){NULL}, ptx));
    return unused;
}

static void count_signal(int signal)
{
    signals++;
    while (signal == SIGCHLD && waitpid(-1, NULL, WNOHANG) > 0)
        continue;
}

static void count_fork(void)
{
    fork_handlers++;
}

static void *interfere(void *unused)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    while (access("working", F_OK) != 0)
        usleep(1000);
    if (IS("exits"))
        exit(EXIT_SUCCESS);
    pid_t child = IS("forks") ? fork() : -1;
    if (child == 0)
        _exit(load(NULL) != NULL);
    if (IS("interrupts"))
        for (kill(0, SIGINT); !signals;)
            usleep(1000);
    close(creat("done", 0600));
    int status = 0;
    CHECK(child > 0 && (waitpid(child, &status, 0) != child || status));
    return unused;
}

int main(int count, char **arguments)
{
    CHECK(count != 3);
    what = arguments[1];
    FILE *file = fopen(arguments[2], "r");
    CHECK(!file || !fread(ptx, 1, sizeof ptx - 1, file) || fclose(file));
    alarm(SECONDS_FOR_A_HANG);
    setpgid(0, 0);
    pthread_atfork(count_fork, NULL, NULL);
    signal(SIGINT, count_signal);
    signal(SIGCHLD, IS("ignores") ? SIG_IGN : IS("reaps") ? count_signal : SIG_DFL);
    CHECK(IS("closes") && (close(0) || close(1) || close(2)));

    pthread_t threads[THREADS];
    int started = IS("threads") ? THREADS - 1 : IS("interrupts") || IS("forks") || IS("exits");
    for (int at = 0; at < started; at++)
        CHECK(pthread_create(&threads[at], NULL, IS("threads") ? load : interfere, NULL));
    load(NULL);
    for (int at = 0; at < started; at++)
        CHECK(pthread_join(threads[at], NULL));

    CHECK(waitpid(-1, NULL, WNOHANG | __WALL) != -1);
    CHECK(signals != IS("interrupts"));
    CHECK(fork_handlers != IS("forks"));
    CHECK(IS("closes") && (dup(open("/dev/null", O_RDONLY)) != 1 || dup(0) != 2));
    return EXIT_SUCCESS;
}
