/* during WHAT FILE WHEN: has other threads load the PTX in FILE. Meanwhile it does one of these,
 * and succeeds if no load failed and nothing crashed:
 *
 *   threads          waits until each of eight threads has loaded it
 *   exit             returns from main
 *   exit-elsewhere   calls exit on a thread of its own
 *   fork             has a child load it too, and exit
 *
 * WHEN is a number of microseconds, during which the loads repeat. Or it is "told": there is then
 * one load, and the fake nvJitLink says when it is at work. */
#include "../uses/common.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, SECONDS_FOR_A_HANG = 60, SLOW_HANDLER_MICROSECONDS = 5000 };

static char ptx[1 << 20];
static atomic_bool must_stop, is_exiting;
static atomic_long loading_thread;
static int ends[2];

static void load(void)
{
    int status = cuModuleLoadData(&(CUmodule){NULL}, ptx);
    if (status && !is_exiting) {
        printf("a load gave %d\n", status);
        fflush(stdout);
        _exit(EXIT_FAILURE);
    }
}

static void *keep_loading(void *unused)
{
    loading_thread = syscall(SYS_gettid);
    do
        load();
    while (!must_stop);
    return unused;
}

/* A program's own handlers give the other threads time to meet what the earlier ones destroyed. */
static void slow_handler(void)
{
    usleep(SLOW_HANDLER_MICROSECONDS);
}

static void *exit_now(void *unused)
{
    (void)unused;
    exit(EXIT_SUCCESS);
}

#ifdef __SANITIZE_ADDRESS__
static bool is_asleep_or_gone(long thread)
{
    char path[64], line[128] = "";
    snprintf(path, sizeof path, "/proc/self/task/%ld/stat", thread);
    int file = open(path, O_RDONLY);
    bool is_gone = read(file, line, sizeof line - 1) <= 0;
    close(file);
    return is_gone || strstr(line, ") S ");
}

/* Unlike glibc's, the allocator of gcc 12's sanitizer leaves its locks held in a child of fork, so
 * the other thread must be outside it. That wait would hide a shim which did not wait for
 * nvJitLink, so the second byte must be there before it. */
static void let_the_allocator_rest(void)
{
    if (must_stop && poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 0) != 1) {
        fputs("fork did not wait for nvJitLink\n", stderr);
        _exit(EXIT_FAILURE);
    }
    while (!is_asleep_or_gone(loading_thread))
        usleep(100);
}

/* A handler that is registered before the shim's constructor runs after the shim's handlers. */
static void watch_forks(void)
{
    pthread_atfork(let_the_allocator_rest, NULL, NULL);
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(void) = watch_forks;
#endif

static void fork_and_load(void)
{
    int status;
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_FOR_A_HANG / 2);
        load();
        exit(EXIT_SUCCESS);
    }
    CHECK(waitpid(child, &status, 0) != child);
    CHECK(status);
}

int main(int count, char **arguments)
{
    CHECK(count != 4);
    const char *what = arguments[1];
    FILE *file = fopen(arguments[2], "r");
    CHECK(!file || !fread(ptx, 1, sizeof ptx - 1, file) || fclose(file));
    alarm(SECONDS_FOR_A_HANG);
    atexit(slow_handler);

    char number[16];
    CHECK(pipe(ends));
    snprintf(number, sizeof number, "%d", ends[1]);
    must_stop = strcmp(arguments[3], "told") == 0;
    CHECK(must_stop && setenv("FAKE_JITLINK_TELLS", number, 1));

    pthread_t threads[THREADS];
    int started = strcmp(what, "threads") == 0 ? THREADS : 1;
    for (int at = 0; at < started; at++)
        CHECK(pthread_create(&threads[at], NULL, keep_loading, NULL));
    CHECK(must_stop ? read(ends[0], &(char){0}, 1) != 1 : usleep(strtol(arguments[3], NULL, 10)));

    is_exiting = strncmp(what, "exit", strlen("exit")) == 0;
    CHECK(is_exiting && pthread_detach(threads[0]));
    if (strcmp(what, "exit") == 0)
        return EXIT_SUCCESS;
    if (is_exiting)
        CHECK(pthread_create(&threads[1], NULL, exit_now, NULL) || pthread_join(threads[1], NULL));
    if (strcmp(what, "fork") == 0)
        fork_and_load();
    must_stop = true;
    for (int at = 0; at < started; at++)
        CHECK(pthread_join(threads[at], NULL));
    return EXIT_SUCCESS;
}
