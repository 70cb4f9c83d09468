#include "base/log.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Below PIPE_BUF, so lines from different threads never interleave. */
enum { MAX_LINE = 2048 };

/* A broken pipe on stderr must not kill a program that never writes to it. */
static void write_without_sigpipe(const char *text, size_t length)
{
    sigset_t sigpipe, old_mask, pending;
    sigemptyset(&sigpipe);
    sigaddset(&sigpipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &sigpipe, &old_mask);
    sigpending(&pending);
    if (TEMP_FAILURE_RETRY(write(STDERR_FILENO, text, length)) < 0 && errno == EPIPE &&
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

/* Apart, so that a line which is not printed takes no room on a small stack. */
__attribute__((noinline)) static void print_line(const char *format, va_list arguments)
{
    enum { ESCAPE = sizeof "\\xff" - 1, LONGEST = MAX_LINE - ESCAPE };
    static const char digits[] = "0123456789abcdef";
    char line[MAX_LINE] = "cudashim: ";
    vsnprintf(line + strlen(line), LONGEST - strlen(line), format, arguments);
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
    write_without_sigpipe(line, length);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (log_threshold() < level)
        return;
    int saved_errno = errno;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    errno = saved_errno;
}
