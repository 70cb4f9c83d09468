expect on $LATEST 12.9 $T/linked-12 loaded <<END
*/libcuda.so.1
*/libcudart.so.12
END
expect on $LATEST 12.9 CUDASHIM_LOAD=lazy $T/linked-12 loaded cuInit loaded <<END
cuInit: 0
*/libcuda.so.1
END
