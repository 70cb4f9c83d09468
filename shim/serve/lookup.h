#pragma once

#include <stdint.h>

enum { LOOKUP_LEGACY_STREAM = 1, LOOKUP_PER_THREAD_STREAM = 2 };
enum lookup_result { LOOKUP_FOUND, LOOKUP_NO_SUCH_NAME, LOOKUP_VERSION_TOO_LOW };

/* cuGetProcAddress, on any driver or none, in agreement with the routes. With a `result`, a missing
 * function is no error, as in _v2. Refuses a version above `newest_version`, unless that is 0. */
int lookup_function(const char *name, void **address, int version, uint64_t flags, int *result,
                    int newest_version);
