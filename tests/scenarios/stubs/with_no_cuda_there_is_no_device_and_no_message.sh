# each: M in $MAJORS
expect run $T/linked-$M cuInit cuDriverGetVersion,@ cudaDriverGetVersion,@ cudaGetDeviceCount,@ \
    cudaGetLastError cudaGetLastError cudaGetDeviceCount __cudaRegisterFunction <<END
cuInit: 100
cuDriverGetVersion: 0 0
cudaDriverGetVersion: 0 0
cudaGetDeviceCount: 100 0
cudaGetLastError: 100
cudaGetLastError: 0
cudaGetDeviceCount: 1
__cudaRegisterFunction: 0
END
expect run $T/linked-$M no-cuda <<END
cuGetErrorString(100): 0 no CUDA-capable device is detected
cuGetErrorString(12345): 1 unrecognized error code
cuGetErrorName(500): CUDA_ERROR_NOT_FOUND
cudaGetErrorName(801): cudaErrorNotSupported
cudaGetErrorString(801): operation not supported
$STRUCTS_INTACT
END
