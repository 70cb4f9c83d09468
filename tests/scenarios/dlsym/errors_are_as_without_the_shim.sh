# each: FALLBACK in bridge emulate stub
driver machine 13.0
library other.so 'int cuModuleLoadData, curl_init, c;'
program asks '#include <dlfcn.h>
#include <errno.h>
int main(int count, char **names) {
    void *library = dlopen(names[1], RTLD_NOW);
    for (int at = 2; at < count; at++) {
        dlopen("./a pending error", RTLD_NOW);
        errno = 4321;
        int is_found = !!dlsym(library, names[at]), number = errno;
        const char *error = dlerror();
        printf("%s %d %d %s\n", names[at], is_found, number, error ? error : "-");
    }
}' -ldl
asked=(cuGetProcAddress_v2 cuModuleLoadData cuInit cuMemAllocAsync cuGraphNodeGetParams cuNothing curl_init cu c '')

for library in libcuda.so.1 ./other.so; do
    run LD_LIBRARY_PATH=$HERE/machine ./asks $library "${asked[@]}" >alone
    expect grep -c 'undefined symbol: cuNothing' alone <<<1
    expect run LD_LIBRARY_PATH=$HERE/machine LD_PRELOAD=$SHIM CUDASHIM_FALLBACK=$FALLBACK ./asks $library "${asked[@]}" <alone
done
expect starts machine <<<0
