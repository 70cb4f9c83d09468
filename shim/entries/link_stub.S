/* What the linker sees behind -lcudashimMAJOR: names and versions, with no code. It has the shim's
 * SONAME, so it is never loaded. With MAJOR 0 it offers no runtime function.
 *
 * Calls bind to a private version. Under NVIDIA's, a real runtime earlier in scope would take
 * cudaGetLastError, and the errors of the calls that the shim took would be lost. */
#include "slots.inc"

.macro export label, versioned_name
    begin_function \label
    .symver \label, \versioned_name
    nop
.endm

.macro driver_entry index, name
    export driver_\index, \name@@CUDASHIM_1
.endm

.macro runtime_entry index, name, major, soname
    .if \major == MAJOR
        export pinned_\index, \name@@CUDASHIM_RT\major
        export nvidia_\index, \name@\soname
    .endif
.endm

.purgem no_entry
.macro no_entry index
.endm

.macro base_entry index, name
.endm

.macro export_query query, major
    .if MAJOR == 0
        export query_\query, cudashim_\query@@CUDASHIM_1
    .else
        export query_\query, cudashim_\query@@CUDASHIM_RT\major
    .endif
.endm

.macro pinned_queries major
.endm

    .section .note.GNU-stack, "", %progbits
    .text
#include "entries.inc"
    each_pinned_query export_query, MAJOR
    .irp fact, path, version, problem
        export library_\fact, cudashim_library_\fact@@CUDASHIM_1
    .endr
