/* Keeps fork() out of the shim's use of the dynamic loader. A child that is forked while another
 * thread is inside dlopen or dl_iterate_phdr hangs or aborts when it next uses them.
 *
 * This is not a lock. Threads never wait for each other, only for a fork, and every wait is
 * bounded, because the other side may itself be waiting for the loader. */
#pragma once

void fork_gate_install(void);

/* These nest. */
void fork_gate_enter(void);
void fork_gate_leave(void);
