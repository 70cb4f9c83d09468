#include "serve/bridge/bridge.h"

/* With nowhere to put the time, the driver blames the events, and the runtime the value. */
int bridge_cudaEventElapsedTime_v2(float *milliseconds, void *start, void *end)
{
    return milliseconds ? TWIN(TABLE_12, cuEventElapsedTime_v2, milliseconds, start, end)
                        : last_error_record(TABLE_12, STATUS_INVALID_VALUE);
}
