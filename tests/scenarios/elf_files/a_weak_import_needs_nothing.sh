# The program tests for the function, and the loader lets it be absent.
cat >optional.c <<'FILE'
__attribute__((weak)) int cudaMallocAsync(void);
int cudaFree(void);
int work(void) { return cudaMallocAsync ? cudaMallocAsync() : cudaFree(); }
FILE
$LINK -shared -fPIC -o optional.so optional.c $FAKE/runtime-11.8/libcudart.so.11.0

expect on 11.0 11.0 $CUDASHIM check -v optional.so <<END
**
CUDA functions used: 1, of which 0 are not there without the shim. *
END
