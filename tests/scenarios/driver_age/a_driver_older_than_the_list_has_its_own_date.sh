# each: DRIVER in 9.2:cuStreamGetCtx 10.0:cuGraphCreate 10.1:cuStreamGetCaptureInfo 10.2:cuMemCreate
# Each is a release, and a function that NVIDIA's cudaTypedefs.h dates to it.
source $ROOT/tests/support/libraries.bash
release=${DRIVER%:*}
library_defining old/libcuda.so.1 "cuInit ${DRIVER#*:}"
on_old_driver() {
    run LD_LIBRARY_PATH=$PWD/old:$FAKE/runtime-11.8 "$@"
}

library_calling runtime_user.so cudaFree $FAKE/runtime-11.8/libcudart.so.11.0
expect on_old_driver $CUDASHIM check -v runtime_user.so <<END
**
      * install compat
**
 *. Upgrade to an NVIDIA driver for CUDA 11.0 (450.80.02) or later.
**
driver * 11.0   $release *
**
cudaFree * driver-too-old *
**
exit: 1
END

# What the driver exports works.
library_calling driver_user.so cuInit old/libcuda.so.1
expect on_old_driver $CUDASHIM check -v driver_user.so <<<'**of which 0 are not there**'

expect on_old_driver $CUDASHIM info <<END
driver * $release *
**
11 runtime *
*
* it cannot work on a CUDA $release driver: its calls return error 35
**
END
