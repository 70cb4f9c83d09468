/* Long work that other threads wait for: those that would do the same, and fork and exit, which
 * nvJitLink does not survive.
 *
 * This is not a lock. The thread that waits may hold what the working one needs, such as the
 * loader's lock. So a wait ends once the working thread has used no processor time for two seconds,
 * and the same work may then be done twice. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct task;

/* NULL if memory ran out. */
struct task *task_begin_settling(void);

/* `subject` is a hash of what is to be compiled. Also NULL once another thread has begun to exit,
 * and in a child that was forked in the middle of a compilation. */
struct task *task_begin_compiling(uint64_t subject);

/* Makes exit wait for the task, before it runs any handler that has been registered so far. False
 * if another thread has begun to exit, and may have run some of them. */
bool task_hold_off_exit(struct task *task);

/* For the shim's constructor. A handler that came later could miss a fork that is under way. */
void task_watch_forks(void);

/* On the main thread, makes its exit wait before it runs any handler at all. */
void task_watch_main_thread(void);

/* Takes NULL too. */
void task_end(struct task *task);
