# NVIDIA's runtime aligns its thread-local storage to a page, which leaves a small thread some 8 KB.
runtime=$CACHE/cuda-$NEWEST_12/lib
$LINK -D_GNU_SOURCE -o program ${SCENARIO_FILE%/*}/small_stack.c $runtime/libcudart.so.12 \
    $REAL_DRIVER/libcuda.so.1 -lpthread
for level in warn info; do
    expect drop ^cudashim: merged run LD_LIBRARY_PATH=$runtime:$REAL_DRIVER LD_PRELOAD=$SHIM CUDASHIM_LOG=$level \
        ./program thread <<<"$(number $NEWEST_DRIVER) $(number $NEWEST_12)"
done
