/* The watcher's exports. Each jumps to libc's function, and does not call it: dlopen takes its caller
 * from the return address, and searches that object's run path. */
#include "entries/arch/arch.h"
#include "entries/watcher.h"

    .section .note.GNU-stack, "", %progbits
    .text
    .hidden watch_call
    .set .Lindex, 0

.macro hook name
    .balign 16
    .globl \name
    .type \name, %function
\name:
    .cfi_startproc
    thunk .Lindex
    .cfi_endproc
    .size \name, . - \name
    .set .Lindex, .Lindex + 1
.endm

#define X(name, program, environment) hook name;
WATCHED_FUNCTIONS(X)

    binder watch_call
