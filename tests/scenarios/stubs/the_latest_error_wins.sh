expect on_11_0 $T/linked-11 cudaFree cudaGraphUpload cudaGetLastError cudaGetLastError <<END
cudaFree: 1
cudaGraphUpload: 801
cudaGetLastError: 801
cudaGetLastError: 0
END
expect on_11_0 $T/linked-11 cudaGraphUpload cudaFree cudaPeekAtLastError cudaGetLastError \
    cudaGetLastError <<END
cudaGraphUpload: 801
cudaFree: 1
cudaPeekAtLastError: 1
cudaGetLastError: 1
cudaGetLastError: 0
END
