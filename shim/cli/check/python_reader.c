#include "cli/check/python_reader.h"

#include "cli/machine/own_files.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *interpreter = "python3";
static pid_t reader;
static FILE *answers;
static bool has_failed;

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

/* -S keeps the environment's .pth files, which are code, from running until they are needed. */
static bool start_reader(void)
{
    char *script = format("%s/cudashim/python/cudashim/reader/__main__.py", own_libraries());
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int error = posix_spawnp(&reader, interpreter, &actions, NULL,
                             (char *[]){(char *)interpreter, "-SB", script, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error)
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

bool reader_has_failed(void)
{
    return has_failed;
}
