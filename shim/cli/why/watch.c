#include "cli/why/watch.h"

#include "base/log.h"
#include "cli/run/run.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A child that drops its privileges must still write there, or its loader would write to its
 * output. So the inner directory is open to all, and its name is known only to this user's
 * processes. */
static const char *make_directory(void)
{
    const char *temporary = getenv("TMPDIR");
    char *outer =
        format("%s/cudashim-why-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    char *inner = mkdtemp(outer) ? format("%s/XXXXXX", outer) : NULL;
    if (!inner || !mkdtemp(inner) || chmod(inner, 01733) != 0 || chmod(outer, 0711) != 0)
        fail("cannot make the directory %s: %s", outer, strerror(errno));
    return inner;
}

/* Reads and removes the files of processes that have ended, or of all. `traces` may be NULL. */
static void collect(const char *directory, bool takes_all, struct traces *traces)
{
    struct dirent **entries;
    int count = scandir(directory, &entries, NULL, versionsort);
    for (int at = 0; at < count; free(entries[at++])) {
        char path[PATH_MAX];
        pid_t process = (pid_t)strtol(entries[at]->d_name + strlen("p."), NULL, 10);
        if (!has_prefix(entries[at]->d_name, "p.") ||
            (!takes_all && (kill(process, 0) == 0 || errno != ESRCH)))
            continue;
        snprintf(path, sizeof path, "%s/%s", directory, entries[at]->d_name);
        if (traces)
            traces_read(traces, path);
        unlink(path);
    }
    if (count >= 0)
        free(entries);
}

/* The loader writes to the lowest descriptor that is free at the start, and goes on doing so even
 * after a script has said `exec 3>results`. So the descriptors that scripts name are filled first.
 * They are all one end of a pipe, which shows whether any process of the command is left. */
static _Noreturn void start_command(char **command, char **environment, const char *directory,
                                    int filler)
{
    enum { FIRST_UNNAMED = 10 };
    for (int descriptor = STDERR_FILENO + 1; descriptor < FIRST_UNNAMED; descriptor++)
        if (fcntl(descriptor, F_GETFD) != 0)
            dup2(filler, descriptor);
    fcntl(filler, F_SETFD, 0);
    environ = environment;
    setenv("LD_DEBUG", "files,libs,reloc", 1);
    setenv("LD_DEBUG_OUTPUT", format("%s/p", directory), 1);
    setenv(EVENT_VARIABLE, format("%s/p", directory), 1);
    _exit(replace_with(command));
}

/* A terminal sends its signals to the program too. Any other is meant for the program alone. */
static int wait_for(pid_t child, const sigset_t *signals, const char *directory,
                    struct traces *traces)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t signal;
        if (sigtimedwait(signals, &signal, &(struct timespec){.tv_nsec = 200000000}) < 0)
            collect(directory, false, traces);
        else if (signal.si_signo != SIGCHLD && signal.si_code != SI_KERNEL)
            kill(child, signal.si_signo);
    }
    return status;
}

/* A process that outlives the command may start others, whose loaders still need the directory. */
static void remove_when_unused(const char *directory, int pipe_end)
{
    struct pollfd all_ended = {pipe_end, POLLIN, 0};
    bool is_in_use = poll(&all_ended, 1, 0) == 0;
    if (is_in_use && fork() != 0)
        return;
    for (int descriptor = 0; is_in_use && descriptor <= STDERR_FILENO; descriptor++)
        close(descriptor);
    while (poll(&all_ended, 1, 1000) == 0)
        collect(directory, true, NULL);
    collect(directory, true, NULL);
    rmdir(directory);
    rmdir(directory_of(directory));
    if (is_in_use)
        _exit(EXIT_SUCCESS);
}

int watch_command(char **command, char **environment, struct traces *traces)
{
    static const int passed_on[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                    SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals, old_mask;
    sigemptyset(&signals);
    for (size_t at = 0; at < sizeof passed_on / sizeof *passed_on; at++)
        sigaddset(&signals, passed_on[at]);
    sigprocmask(SIG_BLOCK, &signals, &old_mask);
    /* With SIGCHLD ignored there would be no status to wait for. */
    sighandler_t old_action = signal(SIGCHLD, SIG_DFL);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        fail("cannot make a pipe: %s", strerror(errno));
    const char *directory = make_directory();
    pid_t child = fork();
    if (child == 0) {
        signal(SIGCHLD, old_action);
        sigprocmask(SIG_SETMASK, &old_mask, NULL);
        start_command(command, environment, directory, ends[1]);
    }
    close(ends[1]);
    int error = errno, status = child > 0 ? wait_for(child, &signals, directory, traces) : 0;
    collect(directory, true, traces);
    remove_when_unused(directory, ends[0]);
    if (child < 0)
        fail("cannot start %s: %s", *command, strerror(error));
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    return status;
}

void end_like(int status)
{
    fflush(NULL);
    if (WIFSIGNALED(status)) {
        /* The program has left its own core file. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}
