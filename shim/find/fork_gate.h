/* Keeps fork() out of the shim's use of the dynamic loader. A child that is forked while another
 * thread is inside dlopen or dl_iterate_phdr hangs or aborts when it next uses them.
 *
 * This is not a lock. Threads wait only for a fork, or in a crowd for room, and every wait is
 * bounded, because the other side may itself be waiting for the loader. */
#pragma once

#include <stdbool.h>

void fork_gate_install(void);

/* These nest. */
void fork_gate_enter(void);
void fork_gate_leave(void);

/* Where glibc cannot say, before 2.32 and after a fork, the main thread is taken to be alone. */
bool process_has_one_thread(void);

/* True in the child of a process with threads. One of them may have been in dl_iterate_phdr, whose
 * lock then stays taken for ever. */
bool fork_may_have_stranded_locks(void);
