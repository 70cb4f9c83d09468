/* posix_spawn would give the program a child: a SIGCHLD, and a result for any wait() of its own. A
 * process that clone made with no exit signal gives neither, but exec brings the signal back. So:
 *
 *     a thread  --clone-->  the supervisor  --clone, exec-->  the compiler
 *
 * Each clone shares memory and suspends its caller, as vfork does, so nothing is copied and no fork
 * handler runs. The thread blocks every signal, while the program's own thread can still take one.
 *
 * The supervisor has its own descriptors, which leaves the program's table untouched. It makes raw
 * system calls only: a tool that wraps close() would note in the program's memory that the
 * program's descriptor had gone, and a supervisor that was killed inside malloc would leave it
 * locked. */
#include "base/child.h"

#include "base/thread.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define IN_CHILD __attribute__((no_sanitize("address", "thread"))) static

enum { STACK_SIZE = 65536, KERNEL_SIGSET_SIZE = 8, INPUT = 0, LOG = 1, OUTPUT = 3 };

/* glibc's other name for clone. ThreadSanitizer takes a call of the usual one for a fork. */
int __clone(int (*function)(void *), void *stack, int flags, void *argument, ...);

struct launch {
    struct child *child;
    struct mapped_file output;
    bool has_succeeded;
    _Alignas(16) char supervisor_stack[STACK_SIZE], compiler_stack[STACK_SIZE];
};

/* A crash must leave no core file. A timer, unlike a thread, outlives exec. */
IN_CHILD int become_compiler(void *context)
{
    const struct child *child = context;
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    syscall(SYS_prlimit64, 0, RLIMIT_CORE, &(struct rlimit){0}, NULL);
    syscall(SYS_setitimer, ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = child->seconds},
            NULL);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &(long){0}, NULL, KERNEL_SIGSET_SIZE);
    syscall(SYS_execve, child->arguments[0], child->arguments, (char *[]){NULL});
    return EXIT_FAILURE;
}

/* close_range came with Linux 5.9, which many clusters lack. The list takes descriptor 0. */
IN_CHILD bool close_descriptors(void)
{
    _Alignas(struct dirent64) char entries[4096];
    syscall(SYS_close, 0);
    long size = syscall(SYS_openat, AT_FDCWD, "/proc/self/fd", O_RDONLY);
    while (size >= 0 && (size = syscall(SYS_getdents64, 0, entries, sizeof entries)) > 0)
        for (struct dirent64 *entry = (void *)entries; (char *)entry < entries + size;
             entry = (void *)((char *)entry + entry->d_reclen)) {
            int descriptor = 0;
            for (const char *digit = entry->d_name; *digit >= '0'; digit++)
                descriptor = descriptor * 10 + (*digit - '0');
            if (descriptor)
                syscall(SYS_close, descriptor);
        }
    return size == 0 && syscall(SYS_close, 0) == 0;
}

IN_CHILD bool open_files(struct mapped_file input)
{
    return close_descriptors() && syscall(SYS_memfd_create, "input", 0) == INPUT &&
           syscall(SYS_memfd_create, "log", 0) == LOG && syscall(SYS_dup, LOG) == STDERR_FILENO &&
           syscall(SYS_memfd_create, "output", 0) == OUTPUT &&
           syscall(SYS_pwrite64, INPUT, input.bytes, input.size, 0L) == (long)input.size;
}

/* It has a session of its own, so no Ctrl-C, and dies with the program, as the compiler then does.
 */
IN_CHILD int supervise(void *context)
{
    struct launch *launch = context;
    struct child *child = launch->child;
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    syscall(SYS_setsid);
    /* To the kernel, four zeros are the default action. With SIGCHLD ignored, no status is kept. */
    for (int signal = 1; signal < NSIG; signal++)
        syscall(SYS_rt_sigaction, signal, (long[4]){0}, NULL, KERNEL_SIGSET_SIZE);
    int status = 0;
    if (!open_files(child->input) ||
        __clone(become_compiler, launch->compiler_stack + STACK_SIZE,
                CLONE_VM | CLONE_VFORK | SIGCHLD, child) < 0 ||
        syscall(SYS_wait4, -1, &status, 0, NULL) < 0)
        return EXIT_FAILURE;

    child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    syscall(SYS_pread64, LOG, child->log, sizeof child->log - 1, 0L);
    long size = status ? 0 : syscall(SYS_lseek, OUTPUT, 0L, SEEK_END);
    void *bytes = (void *)syscall(SYS_mmap, NULL, size, PROT_READ, MAP_PRIVATE, OUTPUT, 0L);
    if (bytes != MAP_FAILED)
        launch->output = (struct mapped_file){bytes, size};
    launch->has_succeeded = !status;
    return EXIT_SUCCESS;
}

static void *start_supervisor(void *context)
{
    struct launch *launch = context;
    pid_t supervisor =
        __clone(supervise, launch->supervisor_stack + STACK_SIZE, CLONE_VM | CLONE_VFORK, launch);
    if (supervisor > 0)
        syscall(SYS_wait4, supervisor, NULL, __WCLONE, NULL);
    return NULL;
}

/* A sanitizer has not seen the supervisor's mapping, and would judge a memcpy from it by whatever
 * was at that address before. */
IN_CHILD bool copy_output(struct mapped_file from, struct buffer *to)
{
    if (from.size && !buffer_grow(to, from.size))
        return false;
    for (to->size = 0; to->size < from.size; to->size++)
        to->bytes[to->size] = ((const volatile unsigned char *)from.bytes)[to->size];
    return true;
}

bool child_run(struct child *child)
{
    struct launch *launch = malloc(sizeof *launch);
    if (!launch)
        return false;
    launch->child = child;
    launch->output = (struct mapped_file){0};
    launch->has_succeeded = false;
    pthread_t thread;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (thread_start(&thread, start_supervisor, launch))
        pthread_join(thread, NULL);
    pthread_setcancelstate(cancel_state, &cancel_state);
    bool has_succeeded = launch->has_succeeded && copy_output(launch->output, &child->output);
    file_unmap(launch->output);
    free(launch);
    return has_succeeded;
}
