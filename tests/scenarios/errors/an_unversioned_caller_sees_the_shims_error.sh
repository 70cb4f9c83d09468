# dlsym finds the names that have no version. The first calls bind the pair straight to the runtime,
# so the stub's error shows only if the shim takes those two back.
expect on 11.0 11.0 $T/linked-11 dlsym cudaPeekAtLastError cudaGetLastError \
    cudaGraphUpload cudaPeekAtLastError cudaGetLastError cudaGetLastError <<END
cudaPeekAtLastError: 0
cudaGetLastError: 0
cudaGraphUpload: 801
cudaPeekAtLastError: 801
cudaGetLastError: 801
cudaGetLastError: 0
stderr: cudashim: cudaGraphUpload needs *
END
