expect run LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0:$FAKE/runtime-11.4 \
    $CUDASHIM check $T/demo <<END
LIBRARY     NEEDS  HAS    FROM
driver      11.2   12.0   $FAKE/driver-12.0/libcuda.so.1
11 runtime  11.2   11.0   $FAKE/runtime-11.0/libcudart.so.11.0

FUNCTION  * LIBRARY     SINCE  WITHOUT SHIM    WITH SHIM  USED BY
cudaMallocAsync * 11 runtime  11.2   missing         bridged    $T/demo

CUDA functions used: 2, of which 1 are not there without the shim. *

What to do, best first:
 1. Use the CUDA 11.4 runtime that is installed, but hidden by an older one: LD_PRELOAD=$FAKE/runtime-11.4/libcudart.so.11.0
 2. Use the shim. It serves every function that is missing: cudashim run -- PROGRAM
exit: 1
END
