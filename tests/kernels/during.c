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

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, SECONDS_FOR_A_HANG = 60, SLOW_HANDLER_MICROSECONDS = 5000 };

static char ptx[1 << 20];
static atomic_bool must_stop, is_exiting;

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

    int ends[2];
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
