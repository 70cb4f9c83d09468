# ask DIRECTORY: with that directory ahead of a driver that has only the names of 11.0.
ask() {
    run FACADE_DRIVER=$REAL_DRIVER/libcuda.so.1 LD_LIBRARY_PATH=$1:$T/facade/11.0:$CACHE/cuda-11.8/lib \
        $T/host $T/static-11.so dlopen=libcudart.so.11.0 cudaDriverGetVersion,@ cudaGetDeviceCount,@
}
ask /none >alone
expect head -1 alone <<END
cudaDriverGetVersion: 0 $(number $NEWEST_DRIVER)
END
expect ask $B/lib/cudashim/driver <alone
