# each: KIND in linked nvidia static
path=$FAKE/driver-$LATEST:$FAKE/runtime-11.2:$FAKE/runtime-12.4:$FAKE/runtime-13.1
expect keep runtime run LD_LIBRARY_PATH=$path LD_PRELOAD=$SHIM FAKE_TRACE=0 $T/host $T/$KIND-12.so \
    plugin=$T/$KIND-11.so cudaFree end \
    plugin=$T/$KIND-13.so cudaFree end \
    cudaFree <<END
runtime 11.2: cudaFree()
runtime 13.1: cudaFree()
runtime 12.4: cudaFree()
END
