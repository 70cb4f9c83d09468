#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SMALLEST_PAGE = 4096 };

/* Whether the process can read these bytes. For a pointer that NVIDIA's library would not have
 * followed yet, or a size that came from the bytes themselves. */
bool memory_is_readable(const void *bytes, size_t size);

/* The same, for reads that lie close together. Each page costs a system call, and cuBLAS loads
 * 3,000 images at its first use, so the page that was asked about last is not asked about again.
 * `known_page` starts as 0. Keep it for one call of the program's, which may then unmap that page.
 */
bool memory_is_readable_near(uintptr_t *known_page, const void *bytes, size_t size);
