/* Emulation is written for the driver API. A runtime name is its bridge, over the emulated twin. */
#pragma once

#include "dispatch/call.h"

/* Refuses a stream that is being captured, and leaves the capture as it is. */
static inline int refuse_capture(void *stream)
{
    int capture = 0;
    int status = DRIVER(cuStreamIsCapturing, stream, &capture);
    return status || !capture ? status : STATUS_CAPTURE_UNSUPPORTED;
}

/* A capture in global mode forbids allocation and waiting to every thread that has not said that it
 * is relaxed. The calls that are emulated have no such effect. Give the result to restore_capture.
 */
static inline int relax_capture(void)
{
    enum { RELAXED = 2 };
    int mode = RELAXED;
    DRIVER(cuThreadExchangeStreamCaptureMode, &mode);
    return mode;
}

static inline void restore_capture(int mode)
{
    DRIVER(cuThreadExchangeStreamCaptureMode, &mode);
}

/* An address is used again after a device reset, but this number never is. 0 for no allocation. */
static inline uint64_t buffer_id_at(void *address)
{
    enum { BUFFER_ID = 7 };
    uint64_t id = 0;
    DRIVER(cuPointerGetAttribute, &id, BUFFER_ID, address);
    return id;
}
