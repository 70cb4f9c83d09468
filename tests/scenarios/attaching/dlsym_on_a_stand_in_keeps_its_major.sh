expect keep runtime run CUDASHIM_RUNTIME=$FAKE/runtime-12.4:$FAKE/runtime-13.1 FAKE_TRACE=0 \
    $T/host $T/static-11.so \
    dlopen=$B/lib/cudashim/runtime-12/libcudart.so.12 cudaFree \
    dlopen=$B/lib/cudashim/runtime-13/libcudart.so.13 cudaFree <<END
runtime 12.4: cudaFree()
runtime 13.1: cudaFree()
END
