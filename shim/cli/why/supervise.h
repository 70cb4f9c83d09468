/* Runs a command as a child that has the descriptors, signals and job control which it would have
 * if this process had become it. */
#pragma once

/* Gives its status as waitpid does. `start` runs in the child, and does not return. If this process
 * is killed meanwhile, so is the child, and `clean_up` is then called in another process.
 * Signals stay blocked afterwards. */
int supervise(void (*start)(void *context), void (*clean_up)(void *context), void *context);

/* From here on, a signal acts on this process again. */
void stop_supervising(void);

/* Ends this process as that status says, by the same signal if it was one. */
_Noreturn void end_like(int status);
