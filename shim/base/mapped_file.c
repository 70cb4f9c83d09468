#include "base/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const char file_missing[] = "does not exist";

static const char *problem_from_errno(void)
{
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return file_missing;
    case EACCES:
        return "cannot be read: permission denied";
    case ELOOP:
        return "is a loop of symbolic links";
    case ENAMETOOLONG:
        return "has too long a name";
    case EMFILE:
    case ENFILE:
        return "cannot be opened: too many open files";
    case ENOMEM:
        return "cannot be read: out of memory";
    default:
        return "cannot be read";
    }
}

const char *file_map(struct mapped_file *file, const char *path)
{
    *file = (struct mapped_file){0};
    if (!path)
        return "has no name";
    /* Opening a FIFO would hang, and opening a device can have effects. */
    struct stat status;
    if (stat(path, &status) != 0)
        return problem_from_errno();
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "is a directory" : "is not a regular file";
    if (status.st_size == 0)
        return NULL;

    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return problem_from_errno();
    /* The size is taken again: ldconfig may have replaced its cache since. */
    void *bytes = fstat(descriptor, &status) == 0
                      ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                      : MAP_FAILED;
    const char *problem = bytes == MAP_FAILED ? problem_from_errno() : NULL;
    close(descriptor);
    if (!problem)
        *file = (struct mapped_file){bytes, status.st_size};
    return problem;
}

void file_unmap(struct mapped_file file)
{
    if (file.size)
        munmap((void *)file.bytes, file.size);
}
