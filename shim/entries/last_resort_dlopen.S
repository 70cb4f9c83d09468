/* glibc takes the caller of dlopen from the return address, and searches that caller's run path. So
 * this asks choose_dlopen for a function, and jumps to it. */
#include "entries/arch/arch.h"

    .section .note.GNU-stack, "", %progbits
    .text
    .hidden choose_dlopen
    .balign 16
    .globl dlopen
    .type dlopen, %function
dlopen:
    .cfi_startproc
    thunk 0
    .cfi_endproc
    .size dlopen, . - dlopen

    binder choose_dlopen
