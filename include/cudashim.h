/* cudashim: ask what a CUDA function will do in this process before calling it.
 *
 * Names are exported symbols, spelled exactly: "cuMemAlloc_v2", where cuda.h says cuMemAlloc.
 * A runtime name is answered for the major that the caller linked (-lcudashim12), or, where none
 * was pinned, for the runtime that the process has loaded.
 *
 * Every function here is thread-safe and leaves errno alone. One may open the driver or a runtime,
 * but none initialises CUDA. Strings belong to the library and last as long as it does. */
#ifndef CUDASHIM_H
#define CUDASHIM_H

#ifdef __cplusplus
extern "C" {
#endif

/* The way that a call goes. */
enum cudashim_route {
    CUDASHIM_ROUTE_UNKNOWN = 0,   /* not a CUDA function that the shim knows */
    CUDASHIM_ROUTE_FORWARDED = 1, /* NVIDIA's own function */
    CUDASHIM_ROUTE_BRIDGED = 2,   /* the documented behaviour, through the driver */
    CUDASHIM_ROUTE_EMULATED = 3,  /* built from older calls: right results, perhaps slower */
    CUDASHIM_ROUTE_STUB = 4       /* cudaErrorNotSupported, or CUDA_ERROR_NOT_FOUND */
};

/* Selects the driver in the cudashim_library_* functions. A major, such as 12, selects a runtime.
 */
#define CUDASHIM_LIBRARY_DRIVER 0

/* Returns 1 if calls to `name` are forwarded, bridged or emulated. Returns 0 for a stub, an unknown
 * name or NULL. An available function can still fail: with no GPU, or with error 36 where the
 * runtime has it and the driver is too old. */
int cudashim_available(const char *name);

/* Returns the route that calls to `name` take, or CUDASHIM_ROUTE_UNKNOWN for an unknown name or
 * NULL. A route never changes once its libraries are chosen. */
enum cudashim_route cudashim_route_of(const char *name);

/* Returns the first release with `name`, as 1000 * major + 10 * minor (11020 for 11.2); 11000 means
 * 11.0 or older. For a runtime name this is within the caller's major, or across all majors where
 * none is pinned or loaded. Returns 0 for an unknown name, NULL, or a name that the major lacks.
 * Opens no library. */
int cudashim_since(const char *name);

/* Returns the file that calls to `library` are forwarded to, or NULL if none was found. */
const char *cudashim_library_path(int library);

/* Returns the CUDA release of `library`, as 1000 * major + 10 * minor, or 0 if none was found.
 * An 11.x runtime is dated by its exports, so 11.5 reads as 11.4, and 11.7 as 11.6. */
int cudashim_library_version(int library);

/* Returns one line, for people, that says why `library` was not found, or NULL if it was. */
const char *cudashim_library_problem(int library);

#ifdef __cplusplus
}
#endif

#endif
