# The runtime is there to be found, but the call reaches it only once the program has loaded it.
expect on $LATEST $NEWEST_13 LD_PRELOAD=$SHIM $T/host $T/static-12.so \
    dlsym cudaFree dlopen=libcudart.so.13 dlsym cudaFree <<END
cudaFree: not found
cudaFree: 0
END

# An unversioned reference cannot be told that, so its call fails.
echo 'int cudaFree(void *); int call(void) { return cudaFree(0) != 801; }' | $LINK -shared -fPIC -o unversioned -x c -
echo 'int call(void); int main(void) { return call(); }' | $LINK -o caller -x c - -x none ./unversioned -Wl,--allow-shlib-undefined
expect on $LATEST $NEWEST_13 LD_PRELOAD=$SHIM ./caller <<<'stderr: cudashim: cudaFree * no CUDA runtime is loaded*'
