LATE=cudaMemcpyBatchAsync
user program $LATE $(real_runtime 12.8)
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.8/lib:$CACHE/cuda-12.4/lib
is_fine ./program program

# wins REASON
wins() {
    is_broken old-library "undefined symbol: $LATE" ./program program
    advises "LD_PRELOAD=$(real_runtime 12.8)* ./program" "$CUDASHIM run -- ./program"
    expect json report 'j["causes"][0]["text"]' <<<"*$LATE*cuda-12.4*wins because $1, and it hides *cuda-12.8*"
}
user program $LATE $(real_runtime 12.8) -Wl,--disable-new-dtags,-rpath,$CACHE/cuda-12.4/lib
wins 'it is on the RPATH of program'

user program $LATE $(real_runtime 12.8) -Wl,--enable-new-dtags,-rpath,$CACHE/cuda-12.8/lib
machine LD_LIBRARY_PATH=$REAL_DRIVER:$CACHE/cuda-12.4/lib
wins 'it is on LD_LIBRARY_PATH'
machine LD_LIBRARY_PATH=$REAL_DRIVER LD_PRELOAD=$(real_runtime 12.4)
wins 'LD_PRELOAD names it'

# A DT_NEEDED may spell the runtime in any way.
machine LD_LIBRARY_PATH=$REAL_DRIVER:$HERE
for name in libcudart.so libgpu.so.3 $HERE/runtime; do
    user program $LATE $(real_runtime 12.8)
    $PATCHELF --replace-needed libcudart.so.12 $name program
    cp $(real_runtime 12.8) $name
    is_fine ./program program
    cp $(real_runtime 12.4) $name
    is_broken old-library "undefined symbol: $LATE" ./program program
done
