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

# The gate closes where the shim is needed and is no longer linked.
echo 'int cudaLibraryUnload(void *); int unload(void *code) { return cudaLibraryUnload(code); }' >newer.c
cc -c newer.c
expect no_driver 'CI with no driver' <<<'**through the shim that it already uses**'
cc ./*.o $CACHE/link-stub-12.0/lib/libcuda.so.1 $CACHE/cuda-12.8/lib/libcudart.so.12 -o program
expect run PATH=$PATH sh -c "$(recipe 'CI with no driver' | tail -1)" <<<$'**cudaLibraryUnload**\nexit: 1'

# So does that of the example for conda.
gate=$(sed -n 's/^ *- \(cudashim check .*\)/\1/p' $ROOT/scripts/packaging/conda-example/recipe.yaml)
install -D $T/uses/rmm-11 linked/bin/pool-allocator
install -D $T/uses/rmm-11-nvidia unlinked/bin/pool-allocator
expect run PATH=$PATH PREFIX=linked sh -c "$gate" <<<'**through the shim that it already uses**'
expect run PATH=$PATH PREFIX=unlinked sh -c "$gate" <<<$'**It cannot run **\nexit: 1'

# The gate closes on a function that nothing can serve on 12.0.
echo 'int cuGreenCtxDestroy(void *); int green(void) { return cuGreenCtxDestroy(0); }' >green.c
cc -c green.c
expect no_driver 'CI with no driver' <<END
cuInit gave 100
**cuGreenCtxDestroy**
exit: 1
END
