/* Recapture, without its optional callback. The driver would hand that its own description of each
 * node, and the program expects the runtime's, with objects that an older runtime does not have. */
#include "base/log.h"
#include "serve/bridge/bridge.h"

#include <stdatomic.h>

static int refuse_callback(enum table table)
{
    static atomic_flag is_explained = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_explained))
        log_line(LOG_WARN,
                 "cudaStreamBeginRecaptureToGraph needs a CUDA 13.3 runtime when it is given a "
                 "callback; it returns cudaErrorNotSupported");
    return last_error_record(table, STATUS_NOT_SUPPORTED);
}

int bridge_cudaStreamBeginRecaptureToGraph(enum table table, void *stream, int mode, void *graph,
                                           struct recapture_callback *callback)
{
    if (callback && callback->function)
        return refuse_callback(table);
    return IN_CONTEXT(table,
                      DRIVER(cuStreamBeginRecaptureToGraph, stream, mode, graph, NULL, NULL));
}

int bridge_cudaStreamBeginRecaptureToGraph_ptsz(enum table table, void *stream, int mode,
                                                void *graph, struct recapture_callback *callback)
{
    if (callback && callback->function)
        return refuse_callback(table);
    return IN_CONTEXT(table,
                      DRIVER(cuStreamBeginRecaptureToGraph_ptsz, stream, mode, graph, NULL, NULL));
}
