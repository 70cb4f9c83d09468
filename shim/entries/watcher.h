/* The functions of libc that the watcher sees on their way. For each exec function: which argument
 * is the program, and which is the environment, or 0 where that is `environ`. */
#pragma once

#define WATCHED_FUNCTIONS(X)                                                                       \
    X(dlopen, 0, 0)                                                                                \
    X(dlclose, 0, 0)                                                                               \
    X(dlerror, 0, 0)                                                                               \
    X(execl, 0, 0)                                                                                 \
    X(execlp, 0, 0)                                                                                \
    X(execv, 0, 0)                                                                                 \
    X(execvp, 0, 0)                                                                                \
    X(execve, 0, 2)                                                                                \
    X(execvpe, 0, 2)                                                                               \
    X(posix_spawn, 1, 5)                                                                           \
    X(posix_spawnp, 1, 5)
