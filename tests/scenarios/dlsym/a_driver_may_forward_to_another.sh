driver inner 13.0
for style in AT_START AT_FIRST_CALL AT_EACH_CALL; do
    mkdir $style
    $LINK -shared -fPIC -D$style -Wl,-soname,libcuda.so.1 -o $style/libcuda.so.1 \
        $ROOT/tests/run/forwarding_driver.c -ldl -lpthread
    for fallback in bridge emulate; do
        expect run INNER=$HERE/inner/libcuda.so.1 LD_LIBRARY_PATH=$HERE/$style LD_PRELOAD=$SHIM \
            CUDASHIM_FALLBACK=$fallback $OPENER open start sym=cuGetProcAddress <<END
$HERE/$style/libcuda.so.1: 0
cuGetProcAddress: $REAL_SHIM
END
    done
done
