/* Whether a library is one of NVIDIA's, by its name alone: a missing one has nothing else. */
#pragma once

#include "image/object.h"

/* Takes a SONAME or a path. It knows libraries that are newer than the shim. */
bool is_nvidia_name(const char *name);

/* Whether the object was linked with such a library, or with the shim. */
bool object_needs_nvidia(const struct object *object);
