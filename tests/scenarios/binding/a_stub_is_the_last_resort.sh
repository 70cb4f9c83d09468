cat >lazy.c <<END
#include <stdio.h>
int cudaRuntimeGetVersion(int *version) { *version = 42; return 0; }
int cuInit(void) { return 43; }
int work(void)
{
    int version = 0, status = cudaRuntimeGetVersion(&version);
    return status || version != 42 || cuInit() != 43;
}
END
echo 'int work(void); int main(void) { return work(); }' >main.c
library lazy.so lazy.c -fsemantic-interposition -fno-inline
echo 'int work(void); int start(void) { return work(); }' >start.c
library middle.so start.c $PWD/lazy.so
echo 'int start(void); int begin(void) { return start(); }' >outer.c
library outer.so outer.c $PWD/middle.so
program direct main.c $PWD/lazy.so
program deep -Dwork=begin main.c $PWD/outer.so

expect run LD_PRELOAD=$SHIM ./direct
expect run LD_PRELOAD=$SHIM ./deep
# The definition goes with its plugin, so it is never kept.
expect run LD_PRELOAD=$SHIM $T/host reload ./lazy.so
# A library that came with the program also wins over a driver that only the shim would open.
expect on 12.4 none LD_PRELOAD=$SHIM ./direct

# A lazy loader that opens the stand-in must not be sent back to itself.
cat >opener.c <<END
#include <dlfcn.h>
int cudaFree(void)
{
    return ((int (*)(void))dlsym(dlopen("libcudart.so.12", RTLD_NOW), "cudaFree"))();
}
END
library opener.so opener.c
expect run LD_PRELOAD=$SHIM:$PWD/opener.so LD_LIBRARY_PATH=$B/lib/cudashim/runtime-12 \
    $T/host $T/linked-12.so cudaFree <<END
cudaFree: 801
stderr: cudashim: cudaFree needs a CUDA 12.0 runtime, *
END

# A linked shim has the real library's place, so there a later library wins over a stub alone.
echo 'int cuInit(void); int main(void) { return cuInit(); }' >init.c
program linked init.c -Wl,--no-as-needed $WITH_SHIM $PWD/lazy.so
expect on 12.4 none ./linked
expect on 12.4 none LD_PRELOAD=$SHIM ./linked
expect run ./linked <<<'exit: 43'
