expect run PATH=$(dirname $T/nvidia-11) $CUDASHIM run nvidia-11 cuInit cudaGetDeviceCount,@ <<END
cuInit: 100
cudaGetDeviceCount: 100 0
END
