/* The exports of a stand-in: the runtime of MAJOR, or with MAJOR 0, the driver. */
#include "slots.inc"

.macro entry_if wanted, index, name
    .if \wanted
        name_entry \name
        trampoline \index
    .else
        no_entry \index
    .endif
.endm

.macro driver_entry index, name
    entry_if (MAJOR==0), \index, \name
.endm

.macro runtime_entry index, name, major, soname
    entry_if (MAJOR==\major), \index, \name
.endm

.macro base_entry index, name
    no_entry \index
.endm

.macro pinned_queries major
.endm

emit_entries

/* A stand-in is a library apart, with slots of its own. */
    .bss
    .balign 8
    .globl slots, first_entry
slots:
    .skip 8 * (.Lslot_count + PADDING_SLOTS)
first_entry:
    .skip 8
