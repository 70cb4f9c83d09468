expect on $LATEST none $CUDASHIM run -- /bin/sh -c 'echo "$LD_PRELOAD"; echo "$LD_LIBRARY_PATH"' <<END
$T/sandbox.so:*/preload/\$PLATFORM/libcudashim.so.1:*/link-name.so:*/last-resort.so
$FAKE/driver-$LATEST:$FAKE/runtime-none
END
expect on $LATEST 12.0 $CUDASHIM run $T/nvidia-12 library=0 library=12 <<END
* $FAKE/driver-$LATEST/libcuda.so.1
12000 $FAKE/runtime-12.0/*
END
expect run CUDASHIM_DRIVER=$FAKE/driver-12.0 LD_LIBRARY_PATH=$FAKE/runtime-12.0 \
    $CUDASHIM run $T/nvidia-12 library=0 library=12 <<END
12000 $FAKE/driver-12.0/*
12000 $FAKE/runtime-12.0/*
END
