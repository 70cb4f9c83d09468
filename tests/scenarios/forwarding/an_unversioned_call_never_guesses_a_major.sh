# The runtime is there to be found, but the call reaches it only once the program has loaded it.
expect on $LATEST $NEWEST_13 LD_PRELOAD=$SHIM $T/host $T/static-12.so \
    dlsym cudaFree dlopen=libcudart.so.13 dlsym cudaFree <<END
cudaFree: 801
cudaFree: 0
stderr: cudashim: cudaFree * no CUDA runtime is loaded*
END
