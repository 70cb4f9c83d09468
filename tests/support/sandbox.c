/* Preloaded into every test program: hides this machine's CUDA from the shim, so that the tests
 * give the same results everywhere. SANDBOX_CACHE names a file to read as the loader's cache.
 * SANDBOX_HIDES_ALL hides every library that is named as NVIDIA's are. */
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static int starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static int is_hidden_name(const char *path)
{
    static const char *const names[] = {"/libcuda.", "/libcudart.", "/libnvJitLink.", "/libzstd.",
                                        "/liblz4.",  "/libnvrtc.",  "/libnvvm.",      "/ptxas"};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++)
        if (strstr(path, names[at]))
            return 1;
    return getenv("SANDBOX_HIDES_ALL") &&
           (strstr(path, "/libcu") || strstr(path, "/libnv") || strstr(path, "/libnccl"));
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    const char *cache = getenv("SANDBOX_CACHE");
    if (cache && strcmp(path, "/etc/ld.so.cache") == 0)
        path = cache;
    if (is_hidden_name(path) && (starts_with(path, "/usr/l") || starts_with(path, "/lib") ||
                                 starts_with(path, "/usr/bin/") || starts_with(path, "/run/") ||
                                 starts_with(path, "/opt/cuda"))) {
        errno = ENOENT;
        return -1;
    }
    return openat(AT_FDCWD, path, flags, mode);
}
