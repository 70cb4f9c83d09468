expect run LD_LIBRARY_PATH=$FAKE/driver-12.0:$FAKE/runtime-11.0:$FAKE/runtime-11.4 \
    $CUDASHIM check --verbose $T/demo <<END
It cannot run here as it is, but it can under the shim.
  - $T/demo needs cudaMallocAsync (CUDA 11.2), which $FAKE/runtime-11.0/libcudart.so.11.0 (CUDA 11.0) lacks. That copy wins because it is on LD_LIBRARY_PATH, and it hides $FAKE/runtime-11.4/libcudart.so.11.0, which would do.

What to do, best first:
 1. Use the copy that is already installed:
      LD_PRELOAD=$FAKE/runtime-11.4/libcudart.so.11.0:"\$LD_PRELOAD" $T/demo
 2. Use the shim. It serves every function that is missing:
      $CUDASHIM run -- $T/demo

Needs driver 11.2 (460.27.03) and runtime 11.2; has driver 12.0 and runtime 11.0.

LIBRARY     NEEDS  HAS    FROM
driver      11.2   12.0   $FAKE/driver-12.0/libcuda.so.1
11 runtime  11.2   11.0   $FAKE/runtime-11.0/libcudart.so.11.0

FUNCTION  * LIBRARY     SINCE  WITHOUT SHIM    WITH SHIM  USED BY
cudaMallocAsync * 11 runtime  11.2   missing         bridged    $T/demo

CUDA functions used: 2, of which 1 are not there without the shim. *
exit: 1
END
