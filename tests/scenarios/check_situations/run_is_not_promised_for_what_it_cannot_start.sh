library 'a b/libcublas.so.12' 'int cublasCreate_v2() {}'
user "it's" 'cublasCreate_v2 cudaMemcpyBatchAsync' 'a b/libcublas.so.12' $(real_runtime 12.8)
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.4/lib
is_broken 'missing-library old-library' libcublas.so.12 "./it\\'s" "it's"
advises "$CUDASHIM install libcublas.so.12 libcudart.so.12"

# With cuBLAS among the files, one command cures both.
checked --json "it's" 'a b' >report || true
works "$(json report 'j["commands"][-1]')"
expect json report 'j["commands"][-1]' <<<"LD_LIBRARY_PATH='$HERE/a b':* $CUDASHIM run -- *"

# No stand-in has the name that a wheel gives its runtime.
user renamed cudaFree $(real_runtime 12.4)
$PATCHELF --replace-needed libcudart.so.12 libcudart-1a2b.so.12.4.127 renamed
is_broken missing-library 'cannot open shared object' ./renamed renamed
advises_no_command
