expect on 11.0 11.0 $T/linked-11 cudaMallocAsync <<END
cudaMallocAsync: 801
stderr: cudashim: cudaMallocAsync needs a CUDA 11.2 runtime, but it is not in * (CUDA 11.0), and no driver here can serve it; it returns cudaErrorNotSupported; CUDASHIM_FALLBACK=emulate would serve it
END
expect on 11.8 11.0 CUDASHIM_FALLBACK=stub $T/linked-11 cudaMallocAsync <<END
cudaMallocAsync: 801
stderr: *; CUDASHIM_FALLBACK=bridge would serve it
END
