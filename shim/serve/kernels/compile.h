/* An image of machine code, which a compiler makes from one of PTX. */
#pragma once

#include "serve/kernels/repair.h"

/* Writes a cubin, or for several GPUs a fat binary, or a wrapper of one if that is needed. The
 * repair's job names the compiler, and tells why it failed. */
bool compile_image(struct repair *repair, struct buffer *out);
