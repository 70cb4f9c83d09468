/* Guards the tables that this folder keeps. It is never held across a call to CUDA or the loader,
 * and task.c sees to it that a child of fork() finds it free. */
#pragma once

void kernels_lock(void);
void kernels_unlock(void);
