/* The shim's dlsym. glibc takes its caller from the return address, which decides what RTLD_NEXT and
 * RTLD_DEFAULT mean. So this is assembly, which can promise to jump to the next dlsym and not to call it.
 *
 * The shim is linked with --wrap=dlsym: its own calls arrive at __wrap_dlsym, past the hook. */
#include "entries/arch/arch.h"

.macro begin_function label
    .balign 16
    .globl \label
    .type \label, %function
\label:
    .cfi_startproc
.endm

.macro end_function label
    .cfi_endproc
    .size \label, . - \label
.endm

    .section .note.GNU-stack, "", %progbits
    .text
    .hidden __wrap_dlsym, next_dlsym, find_next_dlsym, choose_dlsym

begin_function dlsym
    sort_dlsym_call __wrap_dlsym
    thunk 0
end_function dlsym

    binder choose_dlsym

begin_function __wrap_dlsym
    jump_through_lazy next_dlsym, find_next_dlsym
end_function __wrap_dlsym
