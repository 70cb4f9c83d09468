/* What the shim puts in the record (base/record.h). Each line gets the releases of the libraries
 * that are open. Where an argument is dear to compute, ask record_is_on() first. */
#pragma once

#include "base/functions.h"
#include "base/record.h"

#include <link.h>

/* A function's first call, where it is bridged, emulated, wrapped or a stub. */
void record_call(enum event event, enum table table, enum function function);

/* For a call that needs the table's library and the driver: either may be absent or too old. */
void record_libraries(enum table table);

/* What the driver's cuInit gave. Returns `status`. */
int record_driver_start(const struct link_map *driver, int status);

/* Some code has looked a function up in the driver. `name` is the very pointer that it passed. */
void record_lookup(const struct link_map *driver, const char *name);

/* For images: a PTX version is 95 for 9.5, and a GPU is 90 for sm_90. Either is 0 where it is not
 * known or does not matter. `file` is NULL or empty for an image that lies in none. */
enum repaired_by { BY_PTXAS, BY_NVJITLINK, BY_LOWERING, BY_DECOMPRESSION, BY_RETARGETING };
void record_repair(enum repaired_by remedy, int ptx_version, int gpu, const char *file);

enum obstacle {
    OBSTACLE_NO_CODE,
    OBSTACLE_REFUSED, /* the driver refuses the repaired image too */
    OBSTACLE_NEWER_INSTRUCTIONS,
    OBSTACLE_NEEDS_LINKER,
    OBSTACLE_NO_COMPILER, /* CUDASHIM_REPAIR asks for one that is absent or fails */
    OBSTACLE_NO_DECOMPRESSOR,
    OBSTACLE_NO_MEMORY,
    OBSTACLE_DAMAGED,
    OBSTACLE_TOO_LARGE,
    OBSTACLE_COUNT
};

/* The keywords in the record, such as "ptxas" and "newer-instructions". */
const char *remedy_name(enum repaired_by remedy);
const char *obstacle_name(enum obstacle obstacle);

/* An image that no remedy cured. With no PTX version, its compression is at fault. */
void record_refusal(enum obstacle obstacle, bool compiler_cures, int ptx_version, int gpu,
                    const char *file);

/* `targets` is what the image has: "sm_80, compute_100". It is no failure where its file has other
 * images for this GPU, as a library does that tries each of its own in turn. */
void record_missing_code(int gpu, const char *targets, bool file_serves_gpu, const char *file);
