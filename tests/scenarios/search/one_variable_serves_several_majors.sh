expect run CUDASHIM_RUNTIME=$FAKE/runtime-11.2:$FAKE/runtime-12.4/libcudart.so.12 \
    $T/linked-12 library=12 library=11 <<END
12040 *
11020 *
END
