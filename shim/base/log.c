#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Below PIPE_BUF, so lines from different threads never interleave. */
enum { MAX_LINE = 2048 };

/* A broken pipe on stderr must not kill a program that never writes to it. */
static void write_without_sigpipe(int descriptor, const char *text, size_t length)
{
    sigset_t sigpipe, old_mask, pending;
    sigemptyset(&sigpipe);
    sigaddset(&sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe, &old_mask);
    sigpending(&pending);
    if (TEMP_FAILURE_RETRY(write(descriptor, text, length)) < 0 && errno == EPIPE &&
        !sigismember(&pending, SIGPIPE))
        sigtimedwait(&sigpipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
}

void log_ignored_setting(enum setting setting, const char *value)
{
    log_line(LOG_WARN, "ignoring %s=%.64s: it takes %s", setting_variable(setting), value,
             setting_takes(setting));
}

enum log_level log_threshold(void)
{
    const char *ignored;
    enum log_level level = setting_read(SETTING_LOG, &ignored);
    if (ignored)
        log_ignored_setting(SETTING_LOG, ignored);
    return level;
}

static void print_line(int descriptor, char line[MAX_LINE], const char *format, va_list arguments)
{
    enum { ESCAPE = sizeof "\\xff" - 1, LONGEST = MAX_LINE - ESCAPE };
    static const char digits[] = "0123456789abcdef";
    static const char prefix[] = EVENT_PREFIX;
    memcpy(line, prefix, sizeof prefix);
    vsnprintf(line + strlen(prefix), LONGEST - strlen(prefix), format, arguments);
    size_t length = strlen(line);
    for (size_t at = 0; at < length; at++) {
        unsigned char byte = line[at];
        if (byte >= ' ' && byte != 0x7f)
            continue;
        memmove(line + at + ESCAPE, line + at + 1, length - at - 1);
        memcpy(line + at, (char[]){'\\', 'x', digits[byte / 16], digits[byte % 16]}, ESCAPE);
        length = length + ESCAPE - 1 < LONGEST ? length + ESCAPE - 1 : LONGEST;
    }
    line[length++] = '\n';
    write_without_sigpipe(descriptor, line, length);
}

__attribute__((noinline)) static void print_line_on_stack(int descriptor, const char *format,
                                                          va_list arguments)
{
    char line[MAX_LINE];
    print_line(descriptor, line, format, arguments);
}

/* A small stack has no room for a line, so it serves only while the shared one is in use. */
static void print_line_anywhere(int descriptor, const char *format, va_list arguments)
{
    static char shared_line[MAX_LINE];
    static atomic_flag is_in_use = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_in_use)) {
        print_line_on_stack(descriptor, format, arguments);
        return;
    }
    print_line(descriptor, shared_line, format, arguments);
    atomic_flag_clear(&is_in_use);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (log_threshold() < level)
        return;
    int saved_errno = errno;
    va_list arguments;
    va_start(arguments, format);
    print_line_anywhere(STDERR_FILENO, format, arguments);
    va_end(arguments);
    errno = saved_errno;
}

bool log_is_watched(void)
{
    return secure_getenv(EVENT_VARIABLE);
}

/* The file is opened for each event, since the program may close any descriptor. */
void log_event(const char *format, ...)
{
    enum { MAX_EVENTS = 10000 };
    static atomic_int events;
    const char *start = secure_getenv(EVENT_VARIABLE);
    char *path;
    int saved_errno = errno;
    if (start && events++ < MAX_EVENTS && asprintf(&path, "%s.%d", start, getpid()) > 0) {
        int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        free(path);
        va_list arguments;
        va_start(arguments, format);
        print_line_anywhere(descriptor, format, arguments);
        va_end(arguments);
        close(descriptor);
    }
    errno = saved_errno;
}
