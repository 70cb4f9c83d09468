/* Keeps fork() out of the shim's use of the dynamic loader. A child that is forked while another
 * thread is inside dlopen or dl_iterate_phdr hangs or aborts when it next uses them.
 *
 * A thread that enters waits for a fork that is under way, and a fork waits until every thread has
 * left. Threads never wait for one another. Every wait is bounded, because the other side may
 * itself be waiting for the loader. A process that never enters has no fork handler. */
#pragma once

#include <stdbool.h>

/* For the shim's constructor. */
void fork_gate_start(void);

/* Entering does this too, but may then miss a fork that is under way. */
void fork_gate_watch_forks(void);

struct gate_pass {
    bool has_entered;
    int cancel_state;
};

/* These nest. */
struct gate_pass fork_gate_enter(void);
void fork_gate_leave(struct gate_pass pass);

/* Where glibc cannot say, before 2.32 and after a fork, the main thread is taken to be alone. */
bool process_has_one_thread(void);

/* True in a child of fork, if it or its parent has had threads. One of the parent's may have held a
 * lock, such as that of dl_iterate_phdr, which then stays taken for ever. */
bool fork_may_have_stranded_locks(void);
