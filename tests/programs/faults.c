/* Makes a first call under one fault: faults SCENARIO. Over no driver, unless it says otherwise. */
#include "cudashim.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

int cuCtxSynchronize(void);
int cuInit(unsigned flags);

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);

static long allocations_left = -1;

static int may_allocate(void)
{
    if (allocations_left == 0)
        errno = ENOMEM;
    return allocations_left < 0 || (allocations_left > 0 && allocations_left--);
}

void *malloc(size_t size)
{
    return may_allocate() ? __libc_malloc(size) : NULL;
}

void *calloc(size_t nmemb, size_t size)
{
    return may_allocate() ? __libc_calloc(nmemb, size) : NULL;
}

static void limit_allocations(long count)
{
    allocations_left = count;
}
#else
#define limit_allocations(count) (void)(count)
#endif

/* Where /proc is not mounted. */
ssize_t readlink(const char *path, char *buf, size_t len)
{
    (void)path, (void)buf, (void)len;
    errno = ENOENT;
    return -1;
}

int main(int count, char **arguments)
{
    const char *scenario = arguments[1];
    int ends[2];
    if (strcmp(scenario, "closed") == 0)
        close(STDERR_FILENO);
    if (strcmp(scenario, "pipe") == 0 && pipe(ends) == 0) {
        signal(SIGPIPE, SIG_DFL);
        close(ends[0]);
        dup2(ends[1], STDERR_FILENO);
    }
    if (strcmp(scenario, "environment") == 0)
        clearenv();
    if (strcmp(scenario, "descriptors") == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 1024});
    if (strcmp(scenario, "dlerror") == 0) {
        cuInit(0);
        dlopen("/no/such/library", RTLD_NOW);
    }
    if (count > 2)
        limit_allocations(strtol(arguments[2], NULL, 10));
    errno = EDOM;
    int status = cuCtxSynchronize();
    int kept_errno = errno == EDOM;
    limit_allocations(-1);
    printf("%d%s%s\n", status, kept_errno ? "" : " errno changed", dlerror() ? " dlerror" : "");
    return 0;
}
