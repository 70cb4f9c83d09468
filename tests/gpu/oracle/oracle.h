/* The oracle prints what each call returns and does. Its output on a major's newest runtime, with
 * no shim, must equal its output on the oldest, with the shim.
 *
 * With ORACLE_NO_CONTEXT set, each TRY and BAD starts on a thread with no current context, and the
 * output says whether the call set one up.
 *
 * scripts/coverage.py reads these sources: a bridge counts as compared if TRY calls it by name. */
#pragma once

#include "../../uses/common.h"
#include "../kernels.h"

#include <stdint.h>
#include <string.h>

/* A call that must succeed, and one whose outcome only has to be the same. */
#define TRY(...) (before_call(), report(#__VA_ARGS__, __VA_ARGS__, 1))
#define BAD(...) (before_call(), report(#__VA_ARGS__, __VA_ARGS__, 0))
#define DUMP(object) dump(#object, &(object), sizeof(object))
#define SHOW(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

/* A section whose name starts with "fresh" has a process to itself, in which CUDA has not started.
 */
#define SECTION(name)                                                                              \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        add_section(#name, name);                                                                  \
    }                                                                                              \
    static void name(void)

enum { NO_SUCH_DEVICE = 99, VALUES = 64 };

/* Made afresh for each section: a stream, an empty graph, and VALUES zeros on the device. */
extern cudaStream_t stream;
extern cudaGraph_t graph;
extern unsigned *values;

void before_call(void);
/* Lets the next call keep its context, because it needs one with or without the shim. */
void keep_context(void);
int driver_version(void);
/* Gives whether the call succeeded. */
int report(const char *call, cudaError_t status, int must_succeed);
/* Prints the object's 32-bit words, but not the zeros at its end. */
void dump(const char *name, const void *object, size_t size);
void add_section(const char *name, void (*run)(void));
/* Whether the driver has that function. If not, the output says that its bridge is left out. */
int driver_has(const char *name);
unsigned value_at(const unsigned *on_device);
cudaEvent_t new_event(void);
cudaGraphNode_t add_empty_node(cudaGraph_t to);
cudaGraphNode_t add_kernel_node(cudaGraph_t to, const void *kernel);
cudaGraphExec_t instantiate(cudaGraph_t source);
/* Launches it, waits, and gives values[0]. */
unsigned run(cudaGraphExec_t executable);
/* Ends the capture on the stream, and gives the number of nodes captured, or -1. */
int end_capture(cudaStream_t captured);
