/* The child stays in this process's group, so a terminal, a shell's `kill %1` and a scheduler reach
 * it directly. A signal that was sent to this process alone must be passed on, but the kernel does
 * not say which kind one is. So a second child, the witness, sits in the group: what it gets too
 * was sent to all. */
#include "cli/why/supervise.h"

#include "cli/support/names.h"
#include "cli/support/output.h"
#include "cli/support/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Any other message to the witness is a signal's number, and asks whether it has had that too. */
enum { WAKE_ME_WITH_THE_CHILD = 0 };

struct supervision {
    pid_t self, child, witness;
    int socket;
};

static sigset_t original_mask;

static sigset_t set_of(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    return set;
}

/* A reader must see the end of a pipe when the program closes it, and a writer its closing. */
static void close_inherited_descriptors(void)
{
    struct list paths = paths_matching("/proc/self/fd", "*");
    FOR_EACH (const char, path, paths) {
        int descriptor = (int)strtol(file_name_of(path), NULL, 10);
        if (descriptor != STDERR_FILENO && fcntl(descriptor, F_GETFD) == 0)
            close(descriptor);
    }
}

static bool is_stopped(pid_t process)
{
    char path[64], line[256] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    const char *after_name = strrchr(line, ')');
    return after_name && (has_prefix(after_name, ") T") || has_prefix(after_name, ") t"));
}

/* Returns when the supervisor is gone. */
static void act_as_witness(const struct supervision *run)
{
    /* A scheduler signals the processes of a job one after another. */
    static const struct timespec patience = {.tv_nsec = 50000000};
    enum { POLL_MILLISECONDS = 100 };
    /* `pkill cudashim` is meant for the supervisor, and so for the program. */
    prctl(PR_SET_NAME, "why-witness");
    close(STDERR_FILENO);
    for (unsigned char message; read(run->socket, &message, 1) == 1;) {
        if (message == WAKE_ME_WITH_THE_CHILD) {
            while (poll(&(struct pollfd){run->socket, POLLIN, 0}, 1, POLL_MILLISECONDS) == 0)
                if (!is_stopped(run->child))
                    kill(run->self, SIGCONT);
            continue;
        }
        sigset_t wanted = set_of(message);
        siginfo_t signal;
        bool has_had_it = TEMP_FAILURE_RETRY(sigtimedwait(&wanted, &signal, &patience)) > 0 &&
                          signal.si_pid != run->self;
        send(run->socket, &has_had_it, 1, MSG_NOSIGNAL);
    }
}

static bool was_sent_to_group(const struct supervision *run, int number)
{
    enum { POLL_MILLISECONDS = 200 };
    bool answer = false;
    if (send(run->socket, &(unsigned char){number}, 1, MSG_NOSIGNAL) != 1)
        return false;
    /* SIGSTOP to the group stops the witness too, and SIGCONT may then come to this process alone.
     */
    while (poll(&(struct pollfd){run->socket, POLLIN, 0}, 1, POLL_MILLISECONDS) == 0)
        kill(run->witness, SIGCONT);
    return read(run->socket, &answer, 1) == 1 && answer;
}

static void pass_on(const struct supervision *run, const siginfo_t *signal)
{
    bool is_from_process = signal->si_code <= 0;
    if (signal->si_signo == SIGCHLD && !is_from_process)
        return;
    bool is_for_group = was_sent_to_group(run, signal->si_signo);
    if ((is_for_group && getpgid(run->child) == getpgrp()) ||
        (is_from_process && signal->si_pid == run->witness))
        return;
    /* A server may tell its parent that it is ready, and that means this process's parent. */
    pid_t target = is_from_process && signal->si_pid == run->child ? getppid() : run->child;
    if (signal->si_code == SI_QUEUE)
        sigqueue(target, signal->si_signo, signal->si_value);
    else
        kill(target, signal->si_signo);
}

/* So the shell sees a stopped job. SIGCONT may then be sent to either process. */
static void stop_like_child(const struct supervision *run, int number)
{
    sigset_t stop = set_of(number);
    send(run->socket, &(unsigned char){WAKE_ME_WITH_THE_CHILD}, 1, MSG_NOSIGNAL);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    sigprocmask(SIG_BLOCK, &stop, NULL);
}

/* Gives the terminal to one group if the other has it. */
static bool move_terminal(pid_t from, pid_t to)
{
    int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    bool has_moved = terminal >= 0 && tcgetpgrp(terminal) == from && tcsetpgrp(terminal, to) == 0;
    if (terminal >= 0)
        close(terminal);
    return has_moved;
}

/* Under `run` the program would lead the shell's job, and setpgrp() would change nothing. Here that
 * call takes it out of the foreground, and its next read from the terminal stops it. */
static bool lend_terminal(const struct supervision *run, int stop)
{
    return (stop == SIGTTIN || stop == SIGTTOU) && getpgid(run->child) == run->child &&
           move_terminal(run->self, run->child) && kill(-run->child, SIGCONT) == 0;
}

static int wait_for_child(const struct supervision *run, const sigset_t *all)
{
    for (;;) {
        int status = 0;
        siginfo_t signal;
        /* To stop would discard a SIGCONT that waits here, and leave the witness with its own. */
        while (sigtimedwait(all, &signal, &(struct timespec){0}) > 0)
            pass_on(run, &signal);
        if (!waitpid(run->child, &status, WNOHANG | WUNTRACED)) {
            if (sigwaitinfo(all, &signal) > 0)
                pass_on(run, &signal);
            continue;
        }
        move_terminal(run->child, run->self);
        if (!WIFSTOPPED(status))
            return status;
        if (!lend_terminal(run, WSTOPSIG(status)))
            stop_like_child(run, WSTOPSIG(status));
    }
}

int supervise(void (*start)(void *context), void (*clean_up)(void *context), void *context)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &original_mask);
    /* With SIGCHLD ignored there would be no status to wait for. */
    sighandler_t original_action = signal(SIGCHLD, SIG_DFL);
    struct supervision run = {.self = getpid(), .child = fork()};
    if (run.child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != run.self)
            raise(SIGKILL);
        signal(SIGCHLD, original_action);
        sigprocmask(SIG_SETMASK, &original_mask, NULL);
        start(context);
    }
    if (run.child < 0) {
        const char *problem = strerror(errno);
        clean_up(context);
        fail("cannot start a process: %s", problem);
    }
    close_inherited_descriptors();

    /* With no witness, every signal is passed on. */
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    run.witness = ends[0] < 0 ? -1 : fork();
    run.socket = ends[run.witness == 0];
    close(ends[run.witness != 0]);
    if (run.witness == 0) {
        act_as_witness(&run);
        clean_up(context);
        _exit(EXIT_SUCCESS);
    }
    int status = wait_for_child(&run, &all);
    if (run.witness > 0 && kill(run.witness, SIGKILL) == 0)
        waitpid(run.witness, NULL, 0);
    close(run.socket);
    return status;
}

/* The signal that ended the program may still be waiting here, and must not end the report. */
void stop_supervising(void)
{
    sigset_t all;
    sigfillset(&all);
    while (sigtimedwait(&all, NULL, &(struct timespec){0}) > 0)
        continue;
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

void end_like(int status)
{
    fflush(NULL);
    if (WIFSIGNALED(status)) {
        sigset_t fatal = set_of(WTERMSIG(status));
        /* The program has left its own core file. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(WTERMSIG(status), SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &fatal, NULL);
        raise(WTERMSIG(status));
    }
    exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}
