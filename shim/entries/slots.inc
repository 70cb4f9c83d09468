/* Lays out `entries` and `slots`, both in slot order. An entry jumps through its slot, and the slot
 * starts at the entry's own thunk, so a call works before any constructor has run.
 *
 * The including file defines a macro for each kind of line in the generated entries.inc. */
#include "arch/arch.h"

.macro begin_function label
    .globl \label
    .type \label, %function
\label:
.endm

.macro trampoline index
    jump_through .Lslot\index
.Lthunk\index:
    thunk \index
    .balign ENTRY_SIZE
    .pushsection .data
.Lslot\index:
    .quad .Lthunk\index
    .popsection
.endm

.macro no_entry index
    .skip ENTRY_SIZE
    .pushsection .data
    .quad 0
    .popsection
.endm

/* Defines LABEL at the entry that follows, with a size, so that profilers and dladdr name it. */
.macro name_entry label
    begin_function \label
    .size \label, ENTRY_SIZE
.endm

/* Calls ACTION for each function of cudashim.h whose answer depends on the caller's major. */
.macro each_pinned_query action, major
    .irp query, available, route_of, since
        \action \query, \major
    .endr
.endm

.macro emit_entries
    .section .note.GNU-stack, "", %progbits
    .data
    .balign 8
    .globl slots
    .hidden slots
slots:
    .text
    binder
    .balign ENTRY_SIZE
    .globl entries
    .hidden entries
entries:
    .cfi_startproc
#include "entries.inc"
    .cfi_endproc
.endm
