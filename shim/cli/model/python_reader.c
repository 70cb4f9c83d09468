#include "cli/model/python_reader.h"

#include "cli/machine/own_files.h"
#include "cli/support/names.h"
#include "cli/support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/memfd.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *interpreter = "python3";
static pid_t reader;
static FILE *answers;
static bool has_failed;
static int start_error, complaints = -1; /* the second is a file with its stderr */

void reader_use_interpreter(const char *path)
{
    interpreter = path;
}

/* The script removes the wheels that it has unpacked, and the command ends only after that. */
static void stop_reader(void)
{
    if (waitpid(reader, NULL, WNOHANG) == 0 && kill(reader, SIGTERM) == 0)
        waitpid(reader, NULL, 0);
}

static void stop_reader_and_end(int number)
{
    stop_reader();
    raise(number);
}

/* -I keeps an ast.py on PYTHONPATH from being imported, and -S keeps .pth files, which are code,
 * from running. The reader works out by itself where the interpreter would look for modules. */
static bool start_reader(void)
{
    char *script = format("%s/cudashim/python/cudashim/reader/__main__.py", own_libraries());
    int ends[2];
    /* glibc 2.17 has no function for this. */
    complaints = (int)syscall(SYS_memfd_create, "complaints", MFD_CLOEXEC);
    if (complaints < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        start_error = errno;
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
    start_error = posix_spawnp(&reader, interpreter, &actions, NULL,
                               (char *[]){(char *)interpreter, "-ISB", script, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (start_error)
        return false;
    atexit(stop_reader);
    static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    struct sigaction old, ending = {.sa_handler = stop_reader_and_end, .sa_flags = SA_RESETHAND};
    for (size_t at = 0; at < sizeof endings / sizeof *endings; at++)
        if (sigaction(endings[at], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(endings[at], &ending, NULL);
    return (answers = fdopen(ends[0], "r"));
}

static bool send_field(const char *field)
{
    return send(fileno(answers), field, strlen(field) + 1, MSG_NOSIGNAL) > 0;
}

struct list reader_ask(struct list request)
{
    struct list answer = {0};
    has_failed = has_failed || (!answers && !start_reader());
    FOR_EACH (const char, field, request)
        has_failed = has_failed || !send_field(field);
    has_failed = has_failed || !send_field("");
    char *field = NULL;
    for (size_t room = 0; !has_failed;) {
        has_failed = getdelim(&field, &room, '\0', answers) <= 0;
        if (has_failed || !*field)
            break;
        list_add(&answer, format("%s", field));
    }
    free(field);
    return has_failed ? (struct list){0} : answer;
}

/* Python ends a traceback with the error itself. */
static const char *last_complaint(void)
{
    char end[1024] = "";
    off_t size = lseek(complaints, 0, SEEK_END), room = sizeof end - 1;
    if (pread(complaints, end, room, size > room ? size - room : 0) <= 0)
        return NULL;
    const char *text = string_of(text_trim(text_of(end))), *line = strrchr(text, '\n');
    return line ? line + 1 : text;
}

static const char *why_reader_failed(void)
{
    if (start_error)
        return strerror(start_error);
    int status = 0;
    shutdown(fileno(answers), SHUT_RDWR);
    waitpid(reader, &status, 0);
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
           : last_complaint()  ? last_complaint()
                               : "it ended with no answer";
}

void reader_require_success(void)
{
    if (has_failed)
        fail("%s, which check needs for Python's files, failed: %s", interpreter,
             why_reader_failed());
}
