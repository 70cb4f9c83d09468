/* What a program gets that asks the driver for a function by name: with dlsym, or with a lookup. */
#pragma once

#include "base/functions.h"

/* `found` is what it would get without the shim: the driver's function, a tool's, or NULL. With
 * `is_for_static_images`, the caller is one for which holds_static_images is true. */
entry hand_out(enum function function, entry found, bool is_for_static_images);
