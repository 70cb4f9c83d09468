code='#include <dlfcn.h>
__attribute__((weak)) int cuInit(), cudaMallocHost(), cudaGraphAddNode();
int (*volatile kept)() = cuInit;
int probe(void) {
    printf("weak %d %d %d %d, ", !!cuInit, !!kept, !!cudaMallocHost, !!cudaGraphAddNode);
    printf("default %d %d, ", !!dlsym(RTLD_DEFAULT, "cuInit"), !!dlsym(RTLD_DEFAULT, "cudaMallocHost"));
    printf("handle %d, ", !!dlsym(dlopen(NULL, RTLD_NOW), "cuInit"));
    const char *error = dlerror();
    printf("%s\n", error ? strstr(error, "undefined") : "no error");
    return 0;
}'
flags='-D_GNU_SOURCE -include string.h -fPIC -Wl,--no-as-needed -ldl'
program plain "$code int main(void) { return probe(); }" $flags
library plugin.so "$code" $flags
program host '#include <dlfcn.h>
int main(int count, char **words) { while (--count) ((int (*)())dlsym(dlopen(words[count], RTLD_NOW), "probe") ?: getpid)(); }' \
    -include unistd.h -ldl
absent='weak 0 0 0 0, default 0 0, handle 0, undefined symbol: cuInit'
for path in '' $FAKE/driver-13.0:$FAKE/runtime-12.0; do
    expect unchanged LD_LIBRARY_PATH=$path ./plain <<<$absent
    expect unchanged LD_LIBRARY_PATH=$path ./host ./plugin.so <<<$absent
done

# What the program's own libraries have is there, and what they lack is not.
program with-cuda "$code int main(void) { return probe(); }" $flags $FAKE/driver-13.0/libcuda.so.1 $FAKE/runtime-12.0/$SONAME_12
library with-cuda.so "$code" $flags $FAKE/driver-13.0/libcuda.so.1
expect unchanged LD_LIBRARY_PATH=$path ./with-cuda <<<'weak 1 1 1 0, default 1 1, handle 1, no error'
expect unchanged LD_LIBRARY_PATH=$path ./host ./with-cuda.so <<<'weak 1 1 0 0, default 1 0, handle 0, undefined symbol: cuInit'

# A program that links the shim has asked for every name.
program linked "$code int main(void) { return probe(); }" $flags -L$B/lib -lcudashim12 -Wl,-rpath,$B/lib
expect run ./linked <<<'weak 1 1 1 1, default 1 1, handle 1, no error'
