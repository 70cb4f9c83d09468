/* The exports of libcudashim.so.1. The version script hides every label that has no version. */
#include "slots.inc"

/* Older assemblers allow one version for each label. */
.macro export label, versioned_name, size=ENTRY_SIZE
    name_entry \label, \size
    .symver \label, \versioned_name
.endm

/* A program may copy a library's variable of this name. The loader warns if the definition that it
 * finds is larger than that pointer. */
.macro driver_entry index, name
    name_entry \name, 8
    trampoline \index
.endm

.macro runtime_entry index, name, major, soname
    export nvidia_\index, \name@\soname
    export pinned_\index, \name@CUDASHIM_RT\major
    trampoline \index
.endm

/* A hidden base version: dlsym and unversioned references find it, and versioned ones do not. */
.macro base_entry index, name
    export base_\index, \name@, 8
    trampoline \index
.endm

.macro export_query query, major
    export pinned_\query\major, cudashim_\query@CUDASHIM_RT\major
    jump query_\query\()_\major
    .balign ENTRY_SIZE
.endm

.macro pinned_queries major
    each_pinned_query export_query, \major
.endm

emit_entries

    export private_entry, cudashim_private_entry@@CUDASHIM_PRIVATE
    jump entry_for_stand_in
    .balign ENTRY_SIZE
