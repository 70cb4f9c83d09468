/* Lays out `entries`, in the order of their slots. An entry jumps through its slot, and the slot
 * starts at the entry's own thunk, so a call works before any constructor has run.
 *
 * The including file defines a macro for each kind of line in the generated entries.inc. */
#include "entries/arch/arch.h"

.macro begin_function label
    .globl \label
    .type \label, %function
\label:
.endm

.macro trampoline index
    jump_through slots+8*\index
    thunk \index
    .balign ENTRY_SIZE
    .set .Lslot_count, \index + 1
.endm

.macro no_entry index
    .skip ENTRY_SIZE
    .set .Lslot_count, \index + 1
.endm

/* Defines LABEL at the entry that follows, with a size, so that profilers and dladdr name it. */
.macro name_entry label, size=ENTRY_SIZE
    begin_function \label
    .size \label, \size
.endm

/* Calls ACTION for each function of cudashim.h whose answer depends on the caller's major. */
.macro each_pinned_query action, major
    .irp query, available, route_of, since
        \action \query, \major
    .endr
.endm

.macro emit_entries
    .section .note.GNU-stack, "", %progbits
    .text
    binder
    .balign ENTRY_SIZE
    .hidden slots, first_entry
entries:
    .cfi_startproc
#include "entries.inc"
    .cfi_endproc

/* A relocation for each slot would cost every process 13 instructions a slot. The loader instead
 * calls this once, as it relocates the shim, to resolve a pointer that nothing uses. */
    .type fill_slots, %gnu_indirect_function
fill_slots:
    point_slots_at_thunks .Lslot_count
    .long .Lfill_pointer - . /* or --gc-sections would discard the pointer */
    .balign ENTRY_SIZE

    .data
    .balign 8
.Lfill_pointer:
    .quad fill_slots
    .text
.endm
