#include "serve/kernels/cache.h"

#include "base/index.h"
#include "base/log.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define DEFAULT_LIMIT ((uint64_t)1 << 30)

/* The request and the cubin follow. The hash shows a file that a crash left half written. */
struct cache_header {
    uint64_t request_size, cubin_hash;
};

static uint64_t number_in(const char *variable, uint64_t otherwise)
{
    struct text value = text_of_variable(variable);
    return value.length ? strtoull(value.start, NULL, 10) : otherwise;
}

/* To be freed. NULL where there is no cache. */
static char *path_of(struct buffer request)
{
    struct text root = text_of_variable("CUDA_CACHE_PATH");
    const char *below = root.length ? "" : "/.nv/ComputeCache";
    if (!root.length)
        root = text_of(secure_getenv("HOME"));
    char *path;
    if (!root.length || number_in("CUDA_CACHE_DISABLE", 0) ||
        asprintf(&path, "%.*s%s/cudashim-%u/%016" PRIx64, (int)root.length, root.start, below,
                 geteuid(), hash_bytes(request.bytes, request.size)) < 0)
        return NULL;
    return path;
}

/* Whoever else could write here could run code in the user's programs. */
static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

/* Not mapped: on NFS, a page of a file that another node has removed raises SIGBUS. */
static bool read_entry(const struct cache_entry *entry, struct buffer *cubin)
{
    struct stat status;
    struct buffer request = entry->request;
    size_t start = sizeof(struct cache_header) + request.size, size = 0;
    unsigned char *bytes = NULL;
    int descriptor = open(entry->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    if (fstat(descriptor, &status) == 0 && is_private(&status) && (size_t)status.st_size > start &&
        (bytes = malloc(status.st_size)) &&
        read(descriptor, bytes, status.st_size) == status.st_size)
        size = status.st_size - start;
    close(descriptor);
    const struct cache_header *header = (const void *)bytes;
    if (size && header->request_size == request.size &&
        memcmp(header + 1, request.bytes, request.size) == 0 &&
        header->cubin_hash == hash_bytes(bytes + start, size))
        *cubin = (struct buffer){memmove(bytes, bytes + start, size), size};
    else
        free(bytes);
    return cubin->bytes;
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
static void make_room(char *path, uint64_t size, uint64_t limit)
{
    static _Atomic(uint64_t) written;
    uint64_t before = atomic_fetch_add(&written, size), step = limit / 16 + 1;
    char *name = strrchr(path, '/');
    *name = 0;
    DIR *directory = !before || before / step != (before + size) / step ? opendir(path) : NULL;
    *name = '/';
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

static bool make_directory(char *path)
{
    struct stat status;
    bool is_made = false;
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, S_IRWXU);
        errno = EACCES;
        is_made = lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && is_private(&status);
    }
    return is_made;
}

/* The lock is on an empty file in the entry's place. If the program has closed its output, the
 * descriptor must not stay 1 for as long as a compiler runs. */
static int open_lock(char *path)
{
    int flags = O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int descriptor = make_directory(path) ? open(path, flags, S_IRUSR | S_IWUSR) : -1;
    if (descriptor < 0) {
        log_line(LOG_INFO, "cannot keep compiled code as " CLIPPED ": %s", path, strerror(errno));
        return -1;
    }
    int lock = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return lock;
}

/* The holder may be a job that was suspended. So the wait ends well after a compiler would have:
 * one takes about 2 ms for a kilobyte of PTX, and five times that if it is compressed. */
bool cache_open(struct cache_entry *entry, struct buffer request, struct buffer *cubin)
{
    enum { LEAST_PATIENCE = 10000, BYTES_FOR_A_MILLISECOND = 20, LONGEST_PAUSE = 256 };
    *entry = (struct cache_entry){request, path_of(request), -1, 0};
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &entry->cancel_state);
    if (!entry->path || read_entry(entry, cubin) || (entry->lock = open_lock(entry->path)) < 0)
        return cubin->bytes;
    long patience = LEAST_PATIENCE + (long)request.size / BYTES_FOR_A_MILLISECOND;
    for (int pause = 1;; pause += pause < LONGEST_PAUSE ? pause / 4 + 1 : 0) {
        bool is_taken = flock(entry->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (read_entry(entry, cubin) || !is_taken || (patience -= pause) < 0)
            return cubin->bytes;
        poll(NULL, 0, pause);
    }
}

/* Other processes may be reading the same entry. A write past `ulimit -f` would kill this one. */
static void write_entry(const struct cache_entry *entry, struct buffer cubin)
{
    struct buffer request = entry->request;
    struct cache_header header = {request.size, hash_bytes(cubin.bytes, cubin.size)};
    struct iovec parts[] = {
        {&header, sizeof header}, {request.bytes, request.size}, {cubin.bytes, cubin.size}};
    size_t size = sizeof header + request.size + cubin.size;
    uint64_t limit = number_in("CUDA_CACHE_MAXSIZE", DEFAULT_LIMIT);
    struct rlimit largest_file;
    char *fresh;
    if (size > limit || getrlimit(RLIMIT_FSIZE, &largest_file) != 0 ||
        size > largest_file.rlim_cur || asprintf(&fresh, "%s.XXXXXX", entry->path) < 0)
        return;
    make_room(entry->path, size, limit);
    int descriptor = mkostemp(fresh, O_CLOEXEC);
    bool is_written = descriptor >= 0 && writev(descriptor, parts, 3) == (ssize_t)size;
    if (descriptor >= 0 &&
        (close(descriptor) != 0 || !is_written || rename(fresh, entry->path) != 0))
        unlink(fresh);
    free(fresh);
}

/* A child that was forked meanwhile has the descriptor too, so to close it would not unlock it. */
void cache_close(struct cache_entry *entry, struct buffer cubin)
{
    struct stat status;
    if (entry->lock >= 0) {
        if (cubin.bytes)
            write_entry(entry, cubin);
        if (lstat(entry->path, &status) == 0 && !status.st_size)
            unlink(entry->path);
        flock(entry->lock, LOCK_UN);
        close(entry->lock);
    }
    free(entry->path);
    pthread_setcancelstate(entry->cancel_state, &entry->cancel_state);
}
