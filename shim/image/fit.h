/* Which entry of a fat binary a driver takes for a GPU, and whether it can read it. An architecture
 * number is 90 for sm_90, and a driver is a CUDA release, such as 12040. */
#pragma once

#include "image/fatbin.h"

/* Best first. */
enum fit {
    FIT_USABLE,
    FIT_COMPRESSION, /* the right code, compressed in a way that the driver cannot read */
    FIT_NEWER_PTX,   /* only PTX of a later version than the driver's: error 222 */
    FIT_NO_CODE,     /* error 209 */
    FIT_UNKNOWN,     /* no code that this reader knows, but some of another kind */
};

/* The newest PTX that a driver compiles: 84 for 12040. */
int ptx_version_of_driver(int driver);

/* The first driver that compiles it: 12040 for 84. */
int driver_of_ptx_version(int ptx_version);

/* NVIDIA does not promise that these, such as Jetson Orin's sm_87, run the machine code of an
 * earlier member of their major, such as sm_80. code_suits_gpu supposes that they do. */
bool gpu_is_tegra(int gpu);

bool code_suits_gpu(const struct code *code, int gpu);
bool code_is_readable(const struct code *code, int driver);

/* For an entry that suits the GPU. */
enum fit code_fit(const struct code *code, int driver);

/* Sets *chosen, unless the answer is FIT_NO_CODE or FIT_UNKNOWN. `only_ptx` passes over machine
 * code, as the driver does under CUDA_FORCE_PTX_JIT. */
enum fit fatbin_fit(struct fatbin fatbin, int gpu, int driver, bool only_ptx, struct code *chosen);
