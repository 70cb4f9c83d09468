/* The images of an object that has a static runtime 11. That runtime registers them with itself and
 * loads them by a private path, so the shim sees neither step, and changes them where they lie. */
#pragma once

#include <stdbool.h>

/* Whether the object around that address holds images that no shared runtime is told about. */
bool holds_static_images(const void *address);

/* Points that object's wrappers at repaired images, where the driver would refuse its own. The
 * driver must be initialised. */
void repair_static_images(const void *address);
