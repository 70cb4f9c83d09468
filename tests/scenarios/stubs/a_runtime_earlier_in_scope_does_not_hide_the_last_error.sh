expect on_11_0 LD_PRELOAD=libcudart.so.11.0 $T/linked-11 cudaGraphUpload cudaGetLastError <<END
cudaGraphUpload: 801
cudaGetLastError: 801
END
