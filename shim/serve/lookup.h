#pragma once

#include "base/functions.h"

#include <stdint.h>

enum { LOOKUP_LEGACY_STREAM = 1, LOOKUP_PER_THREAD_STREAM = 2, LOOKUP_ALL_FLAGS = 3 };
enum lookup_result { LOOKUP_FOUND, LOOKUP_NO_SUCH_NAME, LOOKUP_VERSION_TOO_LOW };

/* cuGetProcAddress, on any driver or none, in agreement with the routes. With a `result`, a missing
 * function is no error, as in _v2. */
int lookup_function(const char *name, void **address, int version, uint64_t flags, int *result);

/* The variant that such a lookup gives, by the list. FUNCTION_COUNT if there is none, or if the
 * version or the driver is of a release that the list does not know. */
enum function lookup_variant(const char *name, int version, uint64_t flags);

/* After a real lookup that gave `status`: replaces its answer by the shim's wrapper, if one is in
 * use. Returns `status`. */
int lookup_prefer_wrapper(int status, const char *name, void **address);

/* The newest version that a lookup takes. Drivers before 13.0 take versions above their own. */
int lookup_newest_version(void);
