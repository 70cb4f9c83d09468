#include "serve/kernels/task.h"

#include "serve/kernels/lock.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PAUSE_NANOSECONDS = 1000000, MAX_IDLE_PAUSES = 2000 };

enum task_kind { TASK_SETTLING, TASK_COMPILING, TASK_FORKING, TASK_EXITING };

struct task {
    LIST_ENTRY(task) link;
    enum task_kind kind;
    uint64_t subject;
    pthread_t thread;
    clockid_t processor_time;
    int cancel_state;
    bool holds_off_exit, is_ending;
};

/* All under kernels_lock. */
static LIST_HEAD(, task) tasks;
static pthread_t exiting_thread;
static bool was_forked_while_compiling;

/* Unlike atexit, these can take a handler back: the second runs and removes those of one owner. */
int __cxa_atexit(void (*handler)(void *), void *argument, void *owner);
void __cxa_finalize(void *owner);
/* From glibc 2.18. */
__attribute__((weak)) int __cxa_thread_atexit_impl(void (*handler)(void *), void *argument,
                                                   void *owner);

static bool is_another_exiting(void)
{
    return exiting_thread && exiting_thread != pthread_self();
}

static bool must_wait_for(const struct task *own, const struct task *other)
{
    if (other->thread == own->thread)
        return false;
    if (own->kind == TASK_FORKING || own->kind == TASK_EXITING)
        return other->kind == TASK_COMPILING;
    return (other->kind == own->kind && other->subject == own->subject) ||
           (other->kind == TASK_FORKING && own->kind == TASK_COMPILING);
}

/* Releases kernels_lock while it sleeps. */
static void wait_for_others(const struct task *own)
{
    uint64_t before = 0;
    for (int idle_pauses = 0; idle_pauses < MAX_IDLE_PAUSES;) {
        uint64_t used = 0;
        bool must_wait = false;
        const struct task *other;
        LIST_FOREACH(other, &tasks, link)
        {
            struct timespec time = {0};
            if (!must_wait_for(own, other))
                continue;
            must_wait = true;
            clock_gettime(other->processor_time, &time);
            used += time.tv_sec * 1000000000ULL + time.tv_nsec;
        }
        if (!must_wait)
            return;
        idle_pauses = used == before ? idle_pauses + 1 : 0;
        before = used;
        kernels_unlock();
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        kernels_lock();
    }
}

/* A thread that was cancelled would leave its task in the list for ever. */
static void start_task(struct task *task, enum task_kind kind, uint64_t subject)
{
    *task = (struct task){.kind = kind, .subject = subject, .thread = pthread_self()};
    pthread_getcpuclockid(task->thread, &task->processor_time);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &task->cancel_state);
}

/* Takes kernels_lock as held, and releases it. */
static void stop_task(struct task *task)
{
    LIST_REMOVE(task, link);
    kernels_unlock();
    pthread_setcancelstate(task->cancel_state, &(int){0});
}

/* It is static because a program may fork in a signal handler, where malloc is not safe. */
static struct task forking;
static pthread_mutex_t forking_lock = PTHREAD_MUTEX_INITIALIZER;

/* A fork joins the list before it waits, so that a stream of compilations cannot starve it. */
static void before_fork(void)
{
    pthread_mutex_lock(&forking_lock);
    start_task(&forking, TASK_FORKING, 0);
    kernels_lock();
    LIST_INSERT_HEAD(&tasks, &forking, link);
    wait_for_others(&forking);
}

static void after_fork(void)
{
    stop_task(&forking);
    pthread_mutex_unlock(&forking_lock);
}

static void after_fork_in_child(void)
{
    for (struct task *task = LIST_FIRST(&tasks), *next; task; task = next) {
        next = LIST_NEXT(task, link);
        if (task->thread == pthread_self())
            continue;
        was_forked_while_compiling |= task->kind == TASK_COMPILING;
        LIST_REMOVE(task, link);
        free(task);
    }
    exiting_thread = 0;
    after_fork();
}

void task_watch_forks(void)
{
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

static struct task *begin(enum task_kind kind, uint64_t subject)
{
    struct task *task = malloc(sizeof *task);
    if (!task)
        return NULL;
    start_task(task, kind, subject);
    kernels_lock();
    wait_for_others(task);
    bool is_unsafe = was_forked_while_compiling || is_another_exiting();
    LIST_INSERT_HEAD(&tasks, task, link);
    kernels_unlock();
    if (kind != TASK_COMPILING || !is_unsafe)
        return task;
    task_end(task);
    return NULL;
}

struct task *task_begin_settling(void)
{
    return begin(TASK_SETTLING, 0);
}

struct task *task_begin_compiling(uint64_t subject)
{
    return begin(TASK_COMPILING, subject);
}

/* The list has the latest first. */
static const struct task *latest_own_task(void)
{
    const struct task *task = LIST_FIRST(&tasks);
    while (task && task->thread != pthread_self())
        task = LIST_NEXT(task, link);
    return task;
}

/* task_end runs this too, in taking it back. */
static void before_exit(void *unused)
{
    (void)unused;
    kernels_lock();
    const struct task *own = latest_own_task();
    if (!own || !own->is_ending) {
        exiting_thread = pthread_self();
        wait_for_others(&(struct task){.kind = TASK_EXITING, .thread = exiting_thread});
    }
    kernels_unlock();
}

bool task_hold_off_exit(struct task *task)
{
    task->holds_off_exit = true;
    __cxa_atexit(before_exit, NULL, task);
    kernels_lock();
    bool is_in_time = !is_another_exiting();
    kernels_unlock();
    return is_in_time;
}

/* Exit first runs the destructors of the calling thread's own variables. */
void task_watch_main_thread(void)
{
    if (__cxa_thread_atexit_impl && syscall(SYS_gettid) == getpid())
        __cxa_thread_atexit_impl(before_exit, NULL, &tasks);
}

/* nvJitLink registers 3,500 handlers each time that it is opened. With one of the shim's left above
 * them, glibc could never use their places again. */
void task_end(struct task *task)
{
    if (!task)
        return;
    task->is_ending = true;
    if (task->holds_off_exit)
        __cxa_finalize(task);
    kernels_lock();
    stop_task(task);
    free(task);
}
