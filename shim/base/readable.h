#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the process can read these bytes. For a pointer that NVIDIA's library would not have
 * followed yet, or a size that came from the bytes themselves. */
bool memory_is_readable(const void *bytes, size_t size);
