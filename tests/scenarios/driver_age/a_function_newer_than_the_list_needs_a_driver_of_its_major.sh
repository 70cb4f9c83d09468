source $ROOT/tests/support/libraries.bash
library_defining new/libcudart.so.13 'cudaGetLastError cudaFutureCall' -Wl,--default-symver
library_calling user.so cudaFutureCall new/libcudart.so.13 -Wl,-rpath,$PWD/new

expect on 13.0 none $CUDASHIM check -v user.so <<<'**of which 0 are not there**'
expect on 12.9 none $CUDASHIM check -v user.so <<END
**
      * install compat
**
 *. Upgrade to an NVIDIA driver for CUDA 13.0 (580.65.06) or later.
**
cudaFutureCall * driver-too-old *
**
exit: 1
END
