# As ncu does, it gives its own handle for the driver's, and its lookup gives the driver's functions.
image newer.fatbin ptx:70:9.5
library tool.so '#include <dlfcn.h>
static void *real(const char *name) {
    void *(*find)(void *, const char *) = dlsym(RTLD_NEXT, "dlsym");
    return find(((void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen"))("libcuda.so.1", RTLD_NOW), name);
}
void *dlopen(const char *name, int mode) {
    void *(*next)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return next(name && !strcmp(name, "libcuda.so.1") && next(name, mode) ? "./tool.so" : name, mode);
}
#define HOOK(name) long name(long a, long b, long c, long d, long e, long f, long g, long h) { \
    return puts(#name), ((int (*)())real(#name))(a, b, c, d, e, f, g, h); }
HOOK(cuGetProcAddress_v2) HOOK(cuLibraryLoadData) HOOK(cuInit)' -D_GNU_SOURCE -ldl

PRELOAD=./tool.so expect keep : strict 13.0 none STRICT_QUIET=1 $T/static_12 newer.fatbin <<END
*/libcuda.so.1: 222
exit: 1
END
PRELOAD=$SHIM:./tool.so expect drop Address strict 13.0 none STRICT_QUIET=1 $T/static_12 newer.fatbin <<END
cuLibraryLoadData
*/libcuda.so.1: 0
END
