/* Makes the shim's errors visible to cudaGetLastError and cudaPeekAtLastError. */
#pragma once

#include "base/functions.h"

/* Makes `status` the calling thread's last error, if it is an error, and returns it. */
int last_error_record(enum table table, int status);

/* Undoes a runtime call that failed but was made good. `earlier` is what the runtime held before.
 */
void last_error_restore(enum table table, int earlier);

/* The shim's own error. Majors that have no runtime share that of TABLE_NONE. */
int last_error_peek(enum table table);
int last_error_take(enum table table);
