cp $SHIM copy.so
expect on $LATEST 12.0 LD_PRELOAD=$PWD/copy.so:$SHIM CUDASHIM_FALLBACK=stub \
    $T/nvidia-12 cuInit cudaFuncGetName cudaGetLastError <<END
cuInit: 0
cudaFuncGetName: 801
cudaGetLastError: 801
stderr: cudashim: cudaFuncGetName *
END
