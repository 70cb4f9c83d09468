/* What a function does when nothing serves it. */
#pragma once

#include "base/functions.h"

/* Why it is a stub, to follow its name: "needs a CUDA 11.2 runtime, but ...". Returns `text`. */
enum { MAX_STUB_REASON = 1400 };
const char *stub_reason(enum table table, enum function function, char text[MAX_STUB_REASON]);

/* Warns at the first call, records the thread's last error, and gives the function that returns
 * the error. `caller` may be NULL. */
entry stub_call(enum table table, enum function function, const void *caller);

/* For a stand-in of a later release than the shim. */
entry stub_for_unknown_name(enum table table, const char *name);

/* For a probe that is about to find no device: one line, if a GPU works and only the runtime is
 * missing. This initialises the driver, as the probe would have. */
void stub_warn_of_unused_gpu(enum table table);
