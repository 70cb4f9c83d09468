#include "serve/bridge/bridge.h"

/* With nowhere to put the time, the driver blames the events, and the runtime the value. */
int bridge_cudaEventElapsedTime_v2(enum table table, float *milliseconds, void *start, void *end)
{
    return milliseconds
               ? CONTEXTLESS(table, DRIVER(cuEventElapsedTime_v2, milliseconds, start, end))
               : last_error_record(table, STATUS_INVALID_VALUE);
}
