#include "base/readable.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { UNLIKELY_VALUE = 0x6b3d91c7 };

/* To wait on a word, the kernel reads it, and reports a bad address where a load would raise a
 * signal. The wait ends at once. A seccomp filter may kill a process for process_vm_readv, which is
 * made for this, but none that lets a program have threads forbids futex. */
static bool kernel_can_read(uintptr_t address)
{
    int saved_errno = errno;
    bool can_read = syscall(SYS_futex, address - address % sizeof(uint32_t), FUTEX_WAIT_PRIVATE,
                            UNLIKELY_VALUE, &(struct timespec){0}, NULL, 0) == 0 ||
                    errno != EFAULT;
    errno = saved_errno;
    return can_read;
}

bool memory_is_readable_near(uintptr_t *known_page, const void *bytes, size_t size)
{
    uintptr_t at = (uintptr_t)bytes, end = at + size;
    if (at < SMALLEST_PAGE || end < at || end > UINTPTR_MAX - SMALLEST_PAGE)
        return false;
    for (; at < end; at = (at | (SMALLEST_PAGE - 1)) + 1) {
        if (at / SMALLEST_PAGE != *known_page && !kernel_can_read(at))
            return false;
        *known_page = at / SMALLEST_PAGE;
    }
    return true;
}

bool memory_is_readable(const void *bytes, size_t size)
{
    return memory_is_readable_near(&(uintptr_t){0}, bytes, size);
}
