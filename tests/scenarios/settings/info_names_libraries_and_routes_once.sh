on $LATEST 11.0 CUDASHIM_LOG=info $T/linked-11 cudaFree cudaFree cudaGraphUpload >results 2>log
expect drop '^cudashim: cu[A-Z]' cat log <<END
cudashim: the CUDA driver is */driver-$LATEST/libcuda.so.1 (LD_LIBRARY_PATH)
cudashim: the CUDA 11 runtime is */runtime-11.0/libcudart.so.11.0 (LD_LIBRARY_PATH)
cudashim: cudaFree: forwarded (CUDA 11 runtime)
cudashim: cudaGraphUpload: bridged (CUDA 11 runtime)
END
