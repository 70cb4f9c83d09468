#include "base/readable.h"

#include <errno.h>
#include <stdint.h>
#include <sys/uio.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 4096, PAGES_AT_ONCE = 32 };

/* The kernel reports a bad address where a load would raise a signal. */
static bool kernel_can_read(const struct iovec *places, size_t count)
{
    char sink[PAGES_AT_ONCE];
    int saved_errno = errno;
    ssize_t got = process_vm_readv(getpid(), &(struct iovec){sink, count}, 1, places, count, 0);
    /* A sandbox may refuse the call itself, which says nothing against the memory. */
    bool can_read = got == (ssize_t)count || (got < 0 && errno != EFAULT);
    errno = saved_errno;
    return can_read;
}

bool memory_is_readable(const void *bytes, size_t size)
{
    uintptr_t at = (uintptr_t)bytes, end = at + size;
    if (at < SMALLEST_PAGE || end < at || end > UINTPTR_MAX - SMALLEST_PAGE)
        return false;
    while (at < end) {
        struct iovec places[PAGES_AT_ONCE];
        size_t count = 0;
        for (; count < PAGES_AT_ONCE && at < end; at = (at | (SMALLEST_PAGE - 1)) + 1)
            places[count++] = (struct iovec){(void *)at, 1};
        if (!kernel_can_read(places, count))
            return false;
    }
    return true;
}
