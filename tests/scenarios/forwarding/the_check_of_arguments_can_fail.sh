# The probe expects CUDA 12, and is made to call CUDA 11.
expect on $LATEST 12.8 CUDASHIM_LOG=quiet CUDASHIM_MAX_VERSION=13.1 \
    $T/linked-12 cuLogsCurrent dlopen=$FAKE/runtime-11.0/libcudart.so.11.0 every <<END
**
cudaMalloc lost an argument or its result
**
0 intact
END
