#include "base/log.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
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

static void print_line(char line[MAX_LINE], const char *format, va_list arguments)
{
    enum { ESCAPE = sizeof "\\xff" - 1, LONGEST = MAX_LINE - ESCAPE };
    static const char digits[] = "0123456789abcdef";
    static const char prefix[] = "cudashim: ";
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
    write_without_sigpipe(line, length);
}

__attribute__((noinline)) static void print_line_on_stack(const char *format, va_list arguments)
{
    char line[MAX_LINE];
    print_line(line, format, arguments);
}

/* A small stack has no room for a line, so it serves only while the shared one is in use. */
static void print_line_anywhere(const char *format, va_list arguments)
{
    static char shared_line[MAX_LINE];
    static atomic_flag is_in_use = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_in_use)) {
        print_line_on_stack(format, arguments);
        return;
    }
    print_line(shared_line, format, arguments);
    atomic_flag_clear(&is_in_use);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (log_threshold() < level)
        return;
    /* write() would let a thread be cancelled in a call of CUDA's that never does. */
    int saved_errno = errno, cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    va_list arguments;
    va_start(arguments, format);
    print_line_anywhere(format, arguments);
    va_end(arguments);
    pthread_setcancelstate(cancel_state, &cancel_state);
    errno = saved_errno;
}
