#pragma once

#ifdef __ASSEMBLER__
// clang-format off
/* Written as hints, which every assembler knows and older processors pass over. */
#ifdef __ARM_FEATURE_BTI_DEFAULT
#define LANDING_PAD hint 34
#define BTI_PROPERTY 1
#else
#define LANDING_PAD
#define BTI_PROPERTY 0
#endif
#ifdef __ARM_FEATURE_PAC_DEFAULT
#define SIGN_RETURN hint 25; .cfi_window_save
#define CHECK_RETURN hint 29; .cfi_window_save
#define PAC_PROPERTY 2
#else
#define SIGN_RETURN
#define CHECK_RETURN
#define PAC_PROPERTY 0
#endif

/* A guarded control stack asks that each call return by ret to where it came from. Entries only
 * jump, and leave x30 as it was, so that holds whatever the compiler's options. */
#define GCS_PROPERTY 4

/* The linker keeps a property only if every object has it. */
.pushsection .note.gnu.property, "a"
    .balign 8
    .long 4, 16, 5
    .asciz "GNU"
    .long 0xc0000000, 4, BTI_PROPERTY | PAC_PROPERTY | GCS_PROPERTY, 0
.popsection

.macro jump target
    LANDING_PAD
    b \target
.endm

/* x16 and x17 carry no argument, and a branch through either may land on a call's pad. */
.macro jump_through slot
    LANDING_PAD
    adrp x16, \slot
    ldr x16, [x16, :lo12:\slot]
    br x16
.endm

.macro thunk index
    LANDING_PAD
    mov w17, \index
    b bind_and_jump
.endm

.macro point_slots_at_thunks count
    LANDING_PAD
    adrp x1, slots
    add x1, x1, :lo12:slots
    adr x0, entries+THUNK_OFFSET
    mov w2, \count
1:  str x0, [x1], 8
    add x0, x0, ENTRY_SIZE
    subs w2, w2, 1
    b.ne 1b
    adr x0, entries
    adrp x1, first_entry
    str x0, [x1, :lo12:first_entry]
    ret
.endm

/* x8 points to a returned struct. */
.macro argument_registers move
    \move x0, x1, [sp, 16]
    \move x2, x3, [sp, 32]
    \move x4, x5, [sp, 48]
    \move x6, x7, [sp, 64]
    \move x8, xzr, [sp, 80]
    \move q0, q1, [sp, 96]
    \move q2, q3, [sp, 128]
    \move q4, q5, [sp, 160]
    \move q6, q7, [sp, 192]
.endm

.macro binder callee=bind_slot
    .balign 4
bind_and_jump:
    .cfi_startproc
    mov x16, x30
    SIGN_RETURN
    stp x29, x30, [sp, -224]!
    .cfi_def_cfa_offset 224
    .cfi_offset x29, -224
    .cfi_offset x30, -216
    mov x29, sp
    argument_registers stp
    mov w0, w17
    mov x1, x16
    add x2, sp, 16
    bl \callee
    mov x16, x0
    argument_registers ldp
    ldp x29, x30, [sp], 224
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    CHECK_RETURN
    br x16
    .cfi_endproc
.endm

/* The letters are c, u, d and Z. */
.macro sort_dlsym_call other
    LANDING_PAD
    ldrb w16, [x1]
    cmp w16, 0x63
    b.ne 1f
    ldrb w16, [x1, 1]
    cmp w16, 0x75
    b.ne 1f
    ldrb w16, [x1, 2]
    cmp w16, 0x64
    b.eq 2f
    cmp w16, 0x5a
    b.ls 2f
1:  b \other
2:
.endm

.macro jump_through_lazy pointer, find
    LANDING_PAD
    adrp x16, \pointer
    ldr x16, [x16, :lo12:\pointer]
    cbz x16, 1f
    br x16
1:  SIGN_RETURN
    stp x29, x30, [sp, -32]!
    .cfi_def_cfa_offset 32
    .cfi_offset x29, -32
    .cfi_offset x30, -24
    mov x29, sp
    stp x0, x1, [sp, 16]
    bl \find
    mov x16, x0
    ldp x0, x1, [sp, 16]
    ldp x29, x30, [sp], 32
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    CHECK_RETURN
    br x16
.endm
// clang-format on
#endif
