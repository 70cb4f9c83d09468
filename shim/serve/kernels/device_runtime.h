/* libcudadevrt, which kernels call to launch kernels. With -rdc=true and no machine code to link,
 * nvcc cannot tell whether it is used, and makes it an input anyway. It is machine code of nvcc's
 * own release, which an older driver's linker refuses. */
#pragma once

#include "image/fatbin.h"

/* Takes it off the list of inputs if the others are all PTX that does not call it. The wrapper is
 * one that lower_image wrote, so its list can be changed, and its code is not compressed. */
void drop_unused_device_runtime(struct fatbin_wrapper *wrapper);
