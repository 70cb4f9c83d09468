expect run LD_LIBRARY_PATH=$B/lib/cudashim/driver:$FAKE/driver-$LATEST:$FAKE/runtime-12.0 \
    LD_PRELOAD=$SHIM:$T/interposer.so $T/nvidia-12 cuInit <<END
tool: cuInit
cuInit: 0
END
