/* A stream capture in global mode forbids allocating, waiting and unloading to every thread that
 * has not said that it is relaxed, and fails if one does. The shim does such work within calls that
 * a capture allows. */
#pragma once

#include "dispatch/call.h"

/* Give the result to restore_capture. */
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
