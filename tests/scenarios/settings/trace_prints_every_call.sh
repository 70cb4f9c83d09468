on 11.1 11.0 CUDASHIM_LOG=trace \
    $T/linked-11 cudaFree cudaFree cudaGraphUpload cudaMallocAsync cudaGetLastError >results 2>log
expect tail -1 results <<END
cudaGetLastError: 801
END
expect grep ' thread ' log <<END
cudashim: thread *: cudaFree forwarded
cudashim: thread *: cudaFree forwarded
cudashim: thread *: cudaGraphUpload bridged
cudashim: thread *: cudaMallocAsync stub
cudashim: thread *: cudaGetLastError forwarded
END
