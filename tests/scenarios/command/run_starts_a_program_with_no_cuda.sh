expect run PATH=$T $CUDASHIM run nvidia-11 cuInit cudaGetDeviceCount,@ <<END
cuInit: 100
cudaGetDeviceCount: 100 0
END
