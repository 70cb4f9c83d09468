expect on_11_0 $T/linked-11 cudaGetLastError cudaGraphUpload cudaMalloc cudaPeekAtLastError \
    cudaGetLastError cudaGetLastError <<END
cudaGetLastError: 0
cudaGraphUpload: 801
cudaMalloc: 0
cudaPeekAtLastError: 801
cudaGetLastError: 801
cudaGetLastError: 0
END
