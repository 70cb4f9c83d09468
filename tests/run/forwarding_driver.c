/* A driver that finds its functions with dlsym in another, INNER, as the driver of WSL and those of
 * remote GPUs do. It finds them all in a constructor with -DAT_START, all at its first call with
 * -DAT_FIRST_CALL, and otherwise one at each call. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

#define FOR_EACH_FUNCTION(X)                                                                       \
    X(cuGetProcAddress)                                                                            \
    X(cuModuleLoadData) X(cuInit) X(cuDeviceGetCount) X(cuDriverGetVersion)

typedef int any_function(long, long, long, long);

static any_function *find(const char *name)
{
    return (any_function *)dlsym(dlopen(getenv("INNER"), RTLD_NOW), name);
}

#define DECLARE(name) static any_function *inner_##name;
FOR_EACH_FUNCTION(DECLARE)

#ifdef AT_START
__attribute__((constructor))
#endif
__attribute__((unused)) static void
find_all(void)
{
#define FIND(name) inner_##name = find(#name);
    FOR_EACH_FUNCTION(FIND)
}

#if defined AT_START
#define PREPARE(name)
#elif defined AT_FIRST_CALL
static pthread_once_t once = PTHREAD_ONCE_INIT;
#define PREPARE(name) pthread_once(&once, find_all);
#else
#define PREPARE FIND
#endif

#define DEFINE(name)                                                                               \
    int name(long a, long b, long c, long d)                                                       \
    {                                                                                              \
        PREPARE(name)                                                                              \
        return inner_##name(a, b, c, d);                                                           \
    }
FOR_EACH_FUNCTION(DEFINE)
