other=$FAKE/driver-11.8/libcuda.so.1
expect on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_DRIVER=$other $T/nvidia-12 cudaFree library=0 loaded <<END
cudaFree: 0
$(number $LATEST) $FAKE/driver-$LATEST/libcuda.so.1
$FAKE/driver-$LATEST/libcuda.so.1
$FAKE/runtime-12.9/libcudart.so.12
stderr: cudashim: ignoring CUDASHIM_DRIVER: the driver $FAKE/driver-$LATEST/libcuda.so.1 is loaded already, *
END

# The same file under another name is no second driver.
ln -s $FAKE/driver-$LATEST/libcuda.so.1 same
expect on $LATEST 12.9 LD_PRELOAD=$SHIM CUDASHIM_DRIVER=./same $T/nvidia-12 cuInit <<<'cuInit: 0'
