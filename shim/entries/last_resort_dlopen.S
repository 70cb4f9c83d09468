/* glibc takes the caller of dlopen from the return address, and searches that caller's run path. So
 * this asks choose_dlopen(name, flags, caller) for a function, and jumps to it. */
#include "entries/arch/arch.h"

    .section .note.GNU-stack, "", %progbits
    .text
    .balign 16
    .globl dlopen
    .type dlopen, %function
dlopen:
    .cfi_startproc
#ifdef __x86_64__
    _CET_ENDBR
    mov (%rsp), %rdx
    sub $24, %rsp
    .cfi_adjust_cfa_offset 24
    mov %rdi, (%rsp)
    mov %rsi, 8(%rsp)
    call choose_dlopen
    mov (%rsp), %rdi
    mov 8(%rsp), %rsi
    add $24, %rsp
    .cfi_adjust_cfa_offset -24
    jmp *%rax
#else
    LANDING_PAD
    mov x2, x30
    SIGN_RETURN
    stp x29, x30, [sp, -32]!
    .cfi_def_cfa_offset 32
    .cfi_offset x29, -32
    .cfi_offset x30, -24
    stp x0, x1, [sp, 16]
    bl choose_dlopen
    mov x16, x0
    ldp x0, x1, [sp, 16]
    ldp x29, x30, [sp], 32
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    CHECK_RETURN
    br x16
#endif
    .cfi_endproc
    .size dlopen, . - dlopen
