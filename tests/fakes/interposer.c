/* Another tool in LD_PRELOAD, of the usual kind: it sees a call, and passes it to the next object.
 */
#include <dlfcn.h>
#include <stdio.h>

#define HOOK(name)                                                                                 \
    int name(long first, long second)                                                              \
    {                                                                                              \
        int (*next)(long, long) = (int (*)(long, long))dlsym(RTLD_NEXT, #name);                    \
        puts("tool: " #name);                                                                      \
        return next ? next(first, second) : -1;                                                    \
    }
HOOK(cuInit)
HOOK(cudaMalloc)
