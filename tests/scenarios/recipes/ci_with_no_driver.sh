cat >late.c <<END
#include <cuda.h>
#include <stdio.h>
void report(void) { printf("cuInit gave %d\n", cuInit(0)); }
END
cc -c -I$CUDA_HOME/include main.c late.c
cc ./*.o $CACHE/link-stub-12.0/lib/libcuda.so.1 -o tests

no_driver() {
    run PATH=$PATH LIBRARY_PATH=$LIBRARY_PATH LD_LIBRARY_PATH=$B/lib sh -ec "$(recipe "$@")"
}

expect no_driver 'CI with no driver' <<END
cuInit gave 100
**
END
expect no_driver 'CI with no driver' 2 <<<'cuInit gave 100'

# The gate closes on a function that nothing can serve on 12.0.
echo 'int cuGreenCtxDestroy(void *); int green(void) { return cuGreenCtxDestroy(0); }' >green.c
cc -c green.c
expect no_driver 'CI with no driver' <<END
cuInit gave 100
**cuGreenCtxDestroy**
exit: 1
END
