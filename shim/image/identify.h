/* Tells NVIDIA's libraries, the shim and its stand-ins apart by content, not by file name. */
#pragma once

#include "base/functions.h"
#include "image/object.h"

/* A module that embeds the shim holds this text, and then the major that it was linked for. */
#define EMBEDDED_MAJOR_MARK "embedded cudashim for CUDA "

#define SHIM_SONAME "libcudashim.so.1"

/* Beside the shim. In it, a folder for each value of the loader's $PLATFORM has what is preloaded.
 */
#define PRELOAD_FOLDER "/cudashim/preload"

bool object_is_shim(const struct object *object);
bool object_is_stand_in(const struct object *object);

/* A stand-in for the driver that gives way: dlsym on its handle asks the real one, if there is one.
 */
bool object_is_placeholder(const struct object *object);

/* A front has the driver's SONAME and a few of its names. It needs the real driver as
 * FRONT_DRIVER_LINK, a symbolic link that lies beside it. */
#define FRONT_DRIVER_LINK "libcudashim-driver.so"
bool object_is_front(const struct object *object);

/* Whether a driver's path is a link that `cudashim run` made, which would say nothing to a user. */
bool path_is_private_link(const char *path);

/* The libraries that the object was linked for, through NVIDIA's names or the shim's: bit N for
 * table N. NEEDS_SHIM is set if it was linked with the shim, whatever that is called now. */
enum { NEEDS_SHIM = 1U << TABLE_COUNT };
unsigned object_needed_tables(const struct object *object);

/* The same as that bit, and quick to say no. */
bool object_links_shim(const struct object *object);

/* The table of the library that the object is or stands in for, or TABLE_NONE if there is none. */
enum table object_table(const struct object *object);

/* Three of the mismatches, which are returned by address. */
extern const char link_stub[], stand_in_of_the_shim[], runtime_of_another_major[];

/* Why calls of `table` cannot be forwarded to the object ("is the shim itself"), or NULL. */
const char *object_mismatch(const struct object *object, enum table table);

/* In symbols.list, a driver function of this release may be older. */
enum { OLDEST_LISTED_DRIVER = 11000 };

/* The newest release whose functions the object exports: the release of an 11.x runtime, which
 * could only be asked by initialising CUDA, and of a library that is not loaded. */
int object_release_by_exports(const struct object *object, enum table table);

/* As 13050, or 0 for another library than nvJitLink. */
int object_jitlink_release(const struct object *object);
