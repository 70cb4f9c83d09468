# each: D in $OLD_DRIVERS
# The status depends on the machine's GPU and kernel module, so the runtime alone says what it must be.
calls='cudaDriverGetVersion,@ cudaGetDeviceCount,@ cudaMalloc,0,1 cudaGetLastError cudaGetLastError'
for release in $ALL_RUNTIMES; do
    major=${release%.*}
    soname=SONAME_$major
    path=LD_LIBRARY_PATH=$CACHE/driver-$D/lib:$CACHE/cuda-$release/lib
    run $path $T/host $T/static-$major.so dlopen=${!soname} $calls >alone

    expect head -1 alone <<<"cudaDriverGetVersion: 0 $(number $D)"
    expect run $path $T/linked-$major $calls <alone
    expect run $path $T/static-$major $calls <alone
    expect run $path LD_PRELOAD=$SHIM $T/nvidia-$major $calls <alone
    cp alone wanted
    ((major <= ${D%.*})) || echo "stderr: cudashim: the program needs a CUDA $major driver, *install compat*" >>wanted
    expect run $path $CUDASHIM run -- $T/nvidia-$major $calls <wanted
done
