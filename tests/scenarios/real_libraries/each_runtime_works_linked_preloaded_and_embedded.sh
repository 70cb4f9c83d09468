# each: R in $RUNTIMES
real() {
    run LD_LIBRARY_PATH=$CACHE/cuda-$R/lib:$REAL_DRIVER "$@"
}

# The statuses depend on the machine's GPU, so the runtime alone says what they must be.
calls='cudaGetDeviceCount,@ cudaDriverGetVersion,@ cudaMalloc,0,1 cudaGetLastError'
real $T/host $T/static-$M.so dlopen=$SONAME $calls >alone
expect grep Version alone <<END
cudaDriverGetVersion: 0 $(number $NEWEST_DRIVER)
END
expect real $T/linked-$M $calls <alone
expect real $T/static-$M $calls <alone
expect real LD_PRELOAD=$SHIM $T/nvidia-$M $calls <alone

expect real $T/linked-$M no-cuda <<END
**
$STRUCTS_INTACT
END

# An 11.x runtime is dated by its exports, and these two added none.
case $R in
11.5) dated=11.4 ;;
11.7) dated=11.6 ;;
*) dated=$R ;;
esac
expect real $T/linked-$M library=$M <<END
$(number $dated) $CACHE/cuda-$R/lib/$SONAME
END
