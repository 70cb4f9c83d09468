/* External waits on an event, and timeline semaphores. */
#include "serve/newer/newer.h"

int wrap_cudaStreamWaitEvent(enum table table, void *stream, void *event, unsigned flags)
{
    return flags ? IN_CONTEXT(table, DRIVER(cuStreamWaitEvent, stream, event, flags))
                 : FORWARD(table, cudaStreamWaitEvent, stream, event, flags);
}

int wrap_cudaStreamWaitEvent_ptsz(enum table table, void *stream, void *event, unsigned flags)
{
    return flags ? IN_CONTEXT(table, DRIVER(cuStreamWaitEvent, per_thread(stream), event, flags))
                 : FORWARD(table, cudaStreamWaitEvent_ptsz, stream, event, flags);
}

int wrap_cudaImportExternalSemaphore(enum table table, void **semaphore,
                                     const struct semaphore_handle *given)
{
    enum { TIMELINE_DESCRIPTOR = 9, TIMELINE_WIN32 = 10 };
    if (!given || (given->type != TIMELINE_DESCRIPTOR && given->type != TIMELINE_WIN32))
        return FORWARD(table, cudaImportExternalSemaphore, semaphore, given);
    struct semaphore_handle padded = {
        given->type, {given->handle[0], given->handle[1]}, given->flags, {0}};
    return IN_CONTEXT(table, DRIVER(cuImportExternalSemaphore, semaphore, &padded));
}
