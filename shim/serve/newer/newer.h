/* A release adds values as well as functions: attributes, flags, formats, types of node. The
 * wrappers here serve those through the driver, on a runtime that predates them. symbols.list says
 * with newer= which runtimes need each wrapper, and scripts/values.list lists the values. */
#pragma once

#include "dispatch/bind.h"
#include "find/library.h"
#include "serve/bridge/bridge.h"

#include <stdatomic.h>

extern atomic_int known_releases[TABLE_COUNT] __attribute__((visibility("hidden")));

/* Of 11.x, the first release with its exports: 11.5 counts as 11.4, and 11.7 as 11.6. */
static inline bool library_predates(enum table table, int release)
{
    if (__builtin_expect(!known_releases[table], 0))
        known_releases[table] = library_version(table);
    return known_releases[table] < release;
}

/* For a value that is costly to recognise, and that the runtime refuses with no harm done. Makes
 * the runtime's call. If that fails and `is_newer`, which can read the `refusal`, then `serve`
 * takes its place. The refusal has overwritten the last error, so that is read beforehand; but as
 * reading it costs more than some of these calls, only where a refusal `is_expected`. */
#define RUNTIME_FIRST_IF(table, is_expected, call, is_newer, serve)                                \
    __extension__({                                                                                \
        int earlier_error = (is_expected) ? FUNCTION(table, cudaPeekAtLastError)() : 0;            \
        int refusal = (call);                                                                      \
        if (__builtin_expect(refusal, 0) && (is_newer)) {                                          \
            refusals_are_expected = true;                                                          \
            last_error_restore(table, earlier_error);                                              \
            refusal = last_error_record(table, (serve));                                           \
        }                                                                                          \
        refusal;                                                                                   \
    })

/* Set by the first refusal, and by making an array of a later format. */
extern atomic_bool refusals_are_expected __attribute__((visibility("hidden")));
#define RUNTIME_FIRST(table, call, is_newer, serve)                                                \
    RUNTIME_FIRST_IF(table, refusals_are_expected, call, is_newer, serve)

/* For a call whose array or memory may have a later channel format. */
#define WITH_ANY_FORMAT(table, call, serve)                                                        \
    RUNTIME_FIRST(table, call, refusal == STATUS_INVALID_CHANNEL_FORMAT, serve)
