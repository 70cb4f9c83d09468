#pragma once

#ifdef __ASSEMBLER__
// clang-format off
#ifdef __CET__
#include <cet.h>
#else
#define _CET_ENDBR
#endif

.macro jump target
    _CET_ENDBR
    jmp \target
.endm

.macro jump_through slot
    _CET_ENDBR
    jmp *\slot(%rip)
.endm

/* r11 carries no argument, and a 16-bit move keeps an entry within 16 bytes. */
.macro thunk index
    _CET_ENDBR
    movw $\index, %r11w
    jmp bind_and_jump
.endm

/* Every process pays for this, so it stores two slots at once, and 16 in a round. */
.macro point_slots_at_thunks count
    _CET_ENDBR
    lea entries+THUNK_OFFSET(%rip), %rax
    movq %rax, %xmm0
    add $(ENTRY_SIZE), %rax
    movq %rax, %xmm1
    punpcklqdq %xmm1, %xmm0
    mov $(2 * ENTRY_SIZE), %eax
    movq %rax, %xmm1
    punpcklqdq %xmm1, %xmm1
    lea slots(%rip), %rdx
    mov $((\count + 15) / 16), %ecx
1:  .irp offset, 0, 16, 32, 48, 64, 80, 96, 112
    movdqu %xmm0, \offset(%rdx)
    paddq %xmm1, %xmm0
    .endr
    add $128, %rdx
    dec %ecx
    jnz 1b
    lea entries(%rip), %rax
    mov %rax, first_entry(%rip)
    ret
.endm

.macro argument_registers action
    .set .Loffset, 0
    .irp register, xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7
        \action movaps, \register
        .set .Loffset, .Loffset + 16
    .endr
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
        \action movq, \register
        .set .Loffset, .Loffset + 8
    .endr
.endm

.macro save move, register
    \move %\register, .Loffset(%rsp)
.endm

.macro restore move, register
    \move .Loffset(%rsp), %\register
.endm

/* The frame is realigned: the real function may not need the alignment that the binder does. */
.macro binder callee=bind_slot
bind_and_jump:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    sub $192, %rsp
    and $-16, %rsp
    argument_registers save
    movzwl %r11w, %edi
    mov 8(%rbp), %rsi
    lea 128(%rsp), %rdx
    call \callee
    mov %rax, %r11
    argument_registers restore
    leave
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
    .cfi_endproc
.endm

/* The letters are c, u, d and Z. */
.macro sort_dlsym_call other
    _CET_ENDBR
    cmpb $0x63, (%rsi)
    jne \other
    cmpb $0x75, 1(%rsi)
    jne \other
    cmpb $0x64, 2(%rsi)
    je 1f
    cmpb $0x5a, 2(%rsi)
    ja \other
1:
.endm

.macro jump_through_lazy pointer, find
    _CET_ENDBR
    mov \pointer(%rip), %rax
    test %rax, %rax
    jz 1f
    jmp *%rax
1:  sub $24, %rsp
    .cfi_adjust_cfa_offset 24
    mov %rdi, (%rsp)
    mov %rsi, 8(%rsp)
    call \find
    mov (%rsp), %rdi
    mov 8(%rsp), %rsi
    add $24, %rsp
    .cfi_adjust_cfa_offset -24
    jmp *%rax
.endm
// clang-format on
#endif
