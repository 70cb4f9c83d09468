driver machine 13.0
program early '#include <dlfcn.h>
static void *next, *lookup;
static void start(void) {
    next = dlsym(RTLD_NEXT, "puts");
    lookup = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress");
}
__attribute__((section(".preinit_array"), used)) static void (*const first)(void) = start;
int main(void) {
    Dl_info info;
    printf("%d %s\n", !!next, dladdr(lookup, &info) ? strrchr(info.dli_fname, 47) : "none");
}' -D_GNU_SOURCE -ldl
expect run LD_LIBRARY_PATH=$HERE/machine LD_PRELOAD=$SHIM ./early <<<'1 /libcudashim.so.1'
