expect on 11.8 none $T/linked-11 cuTensorMapEncodeTiled cuTensorMapEncodeTiled <<END
cuTensorMapEncodeTiled: 500
cuTensorMapEncodeTiled: 500
stderr: cudashim: cuTensorMapEncodeTiled needs a CUDA 12.0 driver, but it is not in $FAKE/driver-11.8/libcuda.so.1 (CUDA 11.8); it returns CUDA_ERROR_NOT_FOUND
END
