stub=$CACHE/link-stub-13.0/lib
expect run LD_LIBRARY_PATH=$stub:$REAL_DRIVER $T/linked-12 loaded <<END
$REAL_DRIVER/libcuda.so.1
END
expect run CUDASHIM_DRIVER=$stub $T/linked-12 cuInit loaded <<END
cuInit: 100
stderr: cudashim: CUDASHIM_DRIVER: * is the toolkit's link stub
END
