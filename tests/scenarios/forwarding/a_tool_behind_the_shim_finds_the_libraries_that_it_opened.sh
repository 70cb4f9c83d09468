# The program needs only the shim, and the tool looks for the real functions with RTLD_NEXT.
expect on $LATEST 12.0 LD_PRELOAD=$SHIM:$T/interposer.so FAKE_TRACE=1 $T/linked-12 cuInit,3 cudaMalloc,5 <<END
tool: cuInit
driver $LATEST: cuInit(3)
cuInit: 0
tool: cudaMalloc
runtime 12.0: cudaMalloc(5)
cudaMalloc: 0
END
