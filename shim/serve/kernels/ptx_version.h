/* Host code picks a launch's shape by a kernel's PTX version, as CUB does, and the kernel has its
 * own shape compiled in. So a retargeted kernel must report the architecture that it was written
 * for. */
#pragma once

/* Replaces *version where the driver's function is a retargeted one. */
void restore_ptx_version(void *function, int *version);
