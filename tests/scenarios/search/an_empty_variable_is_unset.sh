expect on $LATEST none 'CUDASHIM_DRIVER= : ' $T/linked-12 library=0 <<END
* $FAKE/driver-$LATEST/libcuda.so.1
END
expect on 12.4 none 'CUDASHIM_DRIVER= : ' $T/linked-12 library=0 <<END
12040 *
END
