#include "serve/kernels/cache.h"

#include "base/log.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define DEFAULT_LIMIT ((uint64_t)1 << 30)

/* The request and the cubin follow. The hash shows a file that a crash left half written. */
struct cache_header {
    uint64_t request_size, cubin_hash;
};

uint64_t cache_hash(struct buffer bytes)
{
    uint64_t hash = bytes.size;
    for (size_t at = 0; at < bytes.size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes.bytes + at,
               bytes.size - at < sizeof word ? bytes.size - at : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

static uint64_t number_in(const char *variable, uint64_t otherwise)
{
    struct text value = text_trim(text_of(secure_getenv(variable)));
    return value.length ? strtoull(value.start, NULL, 10) : otherwise;
}

/* To be freed. NULL where there is no cache. */
static char *path_of(struct buffer request)
{
    struct text root = text_trim(text_of(secure_getenv("CUDA_CACHE_PATH")));
    const char *below = root.length ? "" : "/.nv/ComputeCache";
    if (!root.length)
        root = text_of(secure_getenv("HOME"));
    char *path;
    if (!root.length || number_in("CUDA_CACHE_DISABLE", 0) ||
        asprintf(&path, "%.*s%s/cudashim-%u/%016" PRIx64, (int)root.length, root.start, below,
                 geteuid(), cache_hash(request)) < 0)
        return NULL;
    return path;
}

/* Whoever else could write here could run code in the user's programs. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

static bool read_entry(int descriptor, struct buffer request, struct buffer *cubin)
{
    struct stat status;
    struct cache_header header;
    if (fstat(descriptor, &status) != 0 || !is_private(&status) ||
        (size_t)status.st_size <= sizeof header + request.size)
        return false;
    size_t size = status.st_size - sizeof header - request.size;
    struct iovec parts[] = {
        {&header, sizeof header}, {malloc(request.size), request.size}, {malloc(size), size}};
    struct buffer found = {parts[2].iov_base, size};
    bool is_sound = parts[1].iov_base && found.bytes &&
                    readv(descriptor, parts, 3) == status.st_size &&
                    header.request_size == request.size &&
                    memcmp(parts[1].iov_base, request.bytes, request.size) == 0 &&
                    header.cubin_hash == cache_hash(found);
    free(parts[1].iov_base);
    if (is_sound)
        *cubin = found;
    else
        free(found.bytes);
    return is_sound;
}

bool cache_read(struct buffer request, struct buffer *cubin)
{
    char *path = path_of(request);
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;
    free(path);
    if (descriptor < 0)
        return false;
    bool is_found = read_entry(descriptor, request, cubin);
    close(descriptor);
    return is_found;
}

struct cache_survey {
    uint64_t size, count, sum_of_times;
};

/* Removes the files that were last read at `time` or before, and counts the others. */
static struct cache_survey remove_until(DIR *directory, time_t time)
{
    struct cache_survey left = {0};
    struct stat status;
    rewinddir(directory);
    for (const struct dirent *file; (file = readdir(directory));) {
        if (fstatat(dirfd(directory), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode) ||
            (status.st_atime <= time && unlinkat(dirfd(directory), file->d_name, 0) == 0))
            continue;
        left = (struct cache_survey){left.size + status.st_size, left.count + 1,
                                     left.sum_of_times + status.st_atime};
    }
    return left;
}

/* Each round removes the files that are older than the average. To count takes a call for each
 * file, so a process does it before its first write, and then after each 16th of the limit. */
static void make_room(const char *path, uint64_t size, uint64_t limit)
{
    static _Atomic(uint64_t) written;
    uint64_t before = atomic_fetch_add(&written, size), step = limit / 16 + 1;
    DIR *directory = !before || before / step != (before + size) / step ? opendir(path) : NULL;
    if (!directory)
        return;
    struct cache_survey left = remove_until(directory, 0);
    for (uint64_t count = UINT64_MAX;
         left.size + size > limit && left.count && left.count < count;) {
        count = left.count;
        left = remove_until(directory, (time_t)(left.sum_of_times / count));
    }
    closedir(directory);
}

static bool make_directory(char *path, uint64_t size, uint64_t limit)
{
    char *end = strrchr(path, '/');
    for (char *slash = path; slash != end && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, S_IRWXU);
    }
    struct stat status;
    *end = 0;
    errno = EACCES;
    bool is_made = lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && is_private(&status);
    if (is_made)
        make_room(path, size, limit);
    *end = '/';
    return is_made;
}

/* Other processes may be reading the same entry, or writing it. */
static bool write_entry(const char *path, const struct iovec parts[3], size_t size)
{
    char *fresh;
    if (asprintf(&fresh, "%s.XXXXXX", path) < 0)
        return false;
    int descriptor = mkostemp(fresh, O_CLOEXEC);
    bool is_written = descriptor >= 0 && writev(descriptor, parts, 3) == (ssize_t)size;
    if (descriptor >= 0)
        is_written = close(descriptor) == 0 && is_written && rename(fresh, path) == 0;
    if (descriptor >= 0 && !is_written)
        unlink(fresh);
    free(fresh);
    return is_written;
}

void cache_write(struct buffer request, struct buffer cubin)
{
    struct cache_header header = {request.size, cache_hash(cubin)};
    struct iovec parts[] = {
        {&header, sizeof header}, {request.bytes, request.size}, {cubin.bytes, cubin.size}};
    size_t size = sizeof header + request.size + cubin.size;
    uint64_t limit = number_in("CUDA_CACHE_MAXSIZE", DEFAULT_LIMIT);
    /* A write past `ulimit -f` would kill the process. */
    struct rlimit largest_file;
    bool fits = size <= limit && getrlimit(RLIMIT_FSIZE, &largest_file) == 0 &&
                size <= largest_file.rlim_cur;
    char *path = fits ? path_of(request) : NULL;
    if (path && !(make_directory(path, size, limit) && write_entry(path, parts, size)))
        log_line(LOG_INFO, "cannot keep compiled code as " CLIPPED ": %s", path, strerror(errno));
    free(path);
}
