/* The entries of libcudashimMAJOR.a, under plain hidden names. With MAJOR 0, the driver's alone. */
#include "slots.inc"

.macro hidden_entry name
    name_entry \name
    .hidden \name
.endm

.macro driver_entry index, name
    hidden_entry \name
    trampoline \index
.endm

.macro runtime_entry index, name, major, soname
    .if \major == MAJOR
        hidden_entry \name
        trampoline \index
    .else
        no_entry \index
    .endif
.endm

.macro base_entry index, name
    no_entry \index
.endm

.macro pinned_queries major
.endm

emit_entries
