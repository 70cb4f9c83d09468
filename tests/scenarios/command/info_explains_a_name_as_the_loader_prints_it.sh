expect on 11.8 11.0 $CUDASHIM info ' cudamallocasync, version libcudart.so.11.0' <<END
cudaMallocAsync
  11 runtime  since 11.2  bridged: through the driver's cuMemAllocAsync
**
END

on 11.8 none $CUDASHIM info --json cuFuncGetName >report
expect json report 'j["libraries"][0]["reason"]' <<END
needs a CUDA 12.3 driver, but it is not in * (CUDA 11.8); it returns CUDA_ERROR_NOT_FOUND
END
