as_11_1() {
    on $LATEST 11.8 CUDASHIM_MAX_VERSION=11.1 $T/linked-11 "$@"
}

expect as_11_1 route=cudaGraphUpload cudaMallocAsync <<END
forwarded
cudaMallocAsync: 801
stderr: cudashim: cudaMallocAsync needs a CUDA 11.2 runtime, but CUDASHIM_MAX_VERSION is 11.1; *
END
expect as_11_1 lookup=cuMemAllocAsync,11020,0 lookup=cuGraphUpload,11020,0 <<END
cuMemAllocAsync at 11020: 0, not found
cuGraphUpload at 11020: 0, cuGraphUpload in libcuda.so.1
END
expect as_11_1 cudaDeviceGetAttribute,@,$POOLS cuDeviceGetAttribute,@,$POOLS <<END
cudaDeviceGetAttribute: 0 0
cuDeviceGetAttribute: 0 0
END
expect as_11_1 cuDriverGetVersion,@ cudaRuntimeGetVersion,@ <<END
cuDriverGetVersion: 0 $(number $LATEST)
cudaRuntimeGetVersion: 0 11080
END

# Success, a null pointer, and cudaDriverEntryPointSymbolNotFound.
expect on $LATEST 12.9 CUDASHIM_MAX_VERSION=12.0 $T/linked-12 cudaGetDriverEntryPoint,cuFuncGetName,@,0,@ <<END
cudaGetDriverEntryPoint: 0 0 1
END
