/* Only driver functions are emulated. A runtime function reaches them through its bridge. */
#pragma once

#include "dispatch/call.h"
#include "serve/capture.h"

/* Refuses a stream that is being captured, and leaves the capture as it is. */
static inline int refuse_capture(void *stream)
{
    int capture = 0;
    int status = DRIVER(cuStreamIsCapturing, stream, &capture);
    return status || !capture ? status : STATUS_CAPTURE_UNSUPPORTED;
}

/* An address is used again after a device reset, but this number never is. 0 for no allocation. */
static inline uint64_t buffer_id_at(void *address)
{
    enum { BUFFER_ID = 7 };
    uint64_t id = 0;
    DRIVER(cuPointerGetAttribute, &id, BUFFER_ID, address);
    return id;
}
