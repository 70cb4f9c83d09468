tool=$T/interposer.so
for both in $tool:$SHIM $SHIM:$tool; do
    expect on $LATEST 12.0 LD_PRELOAD=$both FAKE_TRACE=1 $T/nvidia-12 cuInit,3 cudaMalloc,5 <<END
tool: cuInit
driver $LATEST: cuInit(3)
cuInit: 0
tool: cudaMalloc
runtime 12.0: cudaMalloc(5)
cudaMalloc: 0
END
done
