/* Emulation is written for the driver API. A runtime name is its bridge, over the emulated twin. */
#pragma once

#include "base/cuda_types.h"
#include "dispatch/call.h"

/* Defines NAME_ptsz from a function of N words, of which the word `stream` is its stream. */
#define PER_THREAD_FORM(name, count, stream)                                                       \
    int emulate_##name##_ptsz(WORDS_##count(word))                                                 \
    {                                                                                              \
        (stream) = (word)per_thread((void *)(stream));                                             \
        return DRIVER(name, WORDS_##count());                                                      \
    }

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
