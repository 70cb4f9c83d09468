expect on none 11.0 $CUDASHIM run --log QUIET $T/host $T/nvidia-11.so cuInit cudaGraphUpload <<END
cuInit: 100
cudaGraphUpload: 801
END

# With no runtime at all, it must be told which one to stand in for.
expect run $CUDASHIM run $T/host $T/nvidia-12.so <<END
libcudart.so.12: cannot open *
exit: 1
END
expect run $CUDASHIM run --stand-in ' 12' $T/host $T/nvidia-12.so cudaGetDeviceCount,@ <<END
cudaGetDeviceCount: 100 0
END
